"""Acts at tables when they are due: for a bot's card, a deadline or the end of a wait."""

import asyncio
import hmac
from functools import partial

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_server.bots.pool import CASUAL, LESSONS, RATED, BotPool
from blackbeard_server.context import Context
from blackbeard_server.live_tables.live_table import LiveTable
from blackbeard_server.live_tables.outages import Outages
from blackbeard_server.live_tables.pace import Pace
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.errors import Unavailable
from blackbeard_server.store.tables.tables import TableStore
from blackbeard_server.table.clock import (
    awaits_person,
    bot_due,
    due_at,
    excuse_outage,
    play_for_seat,
    stop_waiting,
)
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.play import game_at
from blackbeard_server.table.projection import view_of, you_of
from blackbeard_server.table.rating import is_rated
from blackbeard_server.table.state import Change, Table

log = structlog.get_logger(__name__)

# Later wake-ups are left to the sweep, so that a timer never keeps an idle table in memory.
_HORIZON_MS = 60_000
_SWEPT_MS = 400
"""A table that is later than this is about to be woken by a sweep."""


class Timers:
    """Local timers make a table punctual. Its wake-up in Redis makes it certain."""

    def __init__(
        self, context: Context, store: TableStore, bots: BotPool, outages: Outages
    ) -> None:
        self._outages = outages
        self._clock = context.clock
        self._tasks = context.tasks
        self._store = store
        self._pace = Pace(context.clock, context.budgets.scale)
        self._bots = bots
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._muted: set[str] = set()
        self._acting: set[str] = set()
        self._mistaken: set[str] = set()
        """The levels that have chosen an illegal card. Each is logged once."""

    def set_timer(self, live: LiveTable, table: Table) -> None:
        self._set_timer(live, due_at(table))

    def _set_timer(self, live: LiveTable, due: int | None) -> None:
        self._muted.discard(live.id)
        timer = self._timers.get(live.id)
        if timer and due is not None and timer[0] <= due:
            return  # It will ring early and be set again, which is cheaper than moving it.
        if timer:
            self._timers.pop(live.id)[1].cancel()
        if due is not None and (wait := due - self._clock.now()) < _HORIZON_MS:
            handle = asyncio.get_running_loop().call_later(wait / 1000, self._ring, live)
            self._timers[live.id] = due, handle

    def mute(self, table_id: str) -> None:
        """Until it is next set. Where nodes take turns, that is cheaper than a new timer."""
        if table_id in self._timers:
            self._muted.add(table_id)

    def close(self) -> None:
        while self._timers:
            self._timers.popitem()[1][1].cancel()

    async def act(self, live: LiveTable, table: Table) -> None:
        """Does what is due at the table, if anything is."""
        if live.id in self._acting:
            return
        self._acting.add(live.id)
        try:
            if awaits_person(table) or table.since < self._outages.back_at(live.id):
                table = await self._excuse_outage(live)
            if level := bot_due(table, self._clock.now()):
                if booked := self._pace.book(live, table, searches=level == "hard"):
                    self._put_off(live, booked)
                    return
                table = await self._play(live, table, level)
            else:
                table = await live.change(stop_waiting)
        except Exception as error:
            _report(live, error)
        else:
            self.set_timer(live, table)
        finally:
            self._acting.discard(live.id)

    def _ring(self, live: LiveTable) -> None:
        del self._timers[live.id]
        if live.id in self._muted or (stored := live.cache.stored) is None:
            self._muted.discard(live.id)
            return
        due = due_at(stored.table)
        if due is not None and due <= self._clock.now():
            self._tasks.spawn(self.act(live, stored.table))
        else:
            self.set_timer(live, stored.table)

    def _put_off(self, live: LiveTable, until: int) -> None:
        """In Redis too, or another node would take the table over, with a budget of its own."""
        self._set_timer(live, until)
        if until - self._clock.now() > _SWEPT_MS and (stored := live.cache.stored):
            self._tasks.spawn(self._store.postpone(stored, until))

    async def _excuse_outage(self, live: LiveTable) -> Table:
        """With nothing to excuse it only reads, which shows that Redis is there to be asked.

        Else a timeout could wait in the socket of a Redis that stands still, and land after it.
        """

        def excuse(table: Table, now: int) -> Change:
            return excuse_outage(table, now, self._outages.back_at(live.id))

        try:
            return await live.change(excuse)
        except Unavailable:
            self._outages.failed(keys.partition_of(live.id))
            raise

    async def _play(self, live: LiveTable, table: Table, level: str) -> Table:
        game = game_at(table)
        # A bot's luck comes from the seed, so that a sandbox table plays the same each time.
        luck = int.from_bytes(hmac.digest(table.seed.encode(), b"bot:%d" % game.turn, "sha256"))
        view, you = view_of(table), you_of(table, game.seat_to_play)
        lane = LESSONS if kind_of(table).repeatable else RATED if is_rated(table) else CASUAL
        card, searched = await self._bots.choose(level, view, you, luck, lane)
        if card not in you.legal:
            # As when a bot overlooks a new rule. The table must go on all the same.
            if level not in self._mistaken:
                self._mistaken.add(level)
                log.error("bot_card_refused", table=table.id, bot=level)
            card = you.legal[0]
        return await live.change(partial(play_for_seat, game=game, card=card, searched=searched))


def _report(live: LiveTable, error: Exception) -> None:
    if isinstance(error, Refusal) and error.code in ("unavailable", "table_not_found", "internal"):
        return  # The sweep comes back to it, or its watchers have been told already.
    if isinstance(error, Refusal):
        log.error("table_failed", table=live.id, code=error.code)  # Its text names cards.
    else:
        log.error("table_failed", table=live.id, exc_info=error)
    trouble = Refusal("internal", f"Table {live.id} failed to play on. The server keeps trying.")
    live.cache.audience.warn(trouble)
