"""Seats strangers together. The pool keeps a place for each, so any number are seated at once."""

from functools import partial

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import QuickMatch
from blackbeard_server.live_tables import ids
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.live_table import LiveTable
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.matchmaking.seats import CLOSED, Seated, Seats
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.store.tables.match_pool import MatchPool
from blackbeard_server.support.addresses import if_public
from blackbeard_server.support.clock import Clock
from blackbeard_server.table import seating
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.offering import offer_seats, withdraw_seats
from blackbeard_server.table.opening import open_quick_table
from blackbeard_server.table.quick import sit_rated
from blackbeard_server.table.state import Command, Player, Table

log = structlog.get_logger(__name__)

_PASSED_OVER = (*CLOSED, "forbidden", "internal")
"""Besides: a host who offered the table has removed the player, or it is damaged."""


class QuickMatches:
    def __init__(
        self,
        pool: MatchPool,
        tables: LiveTables,
        seats: Seats,
        unended: UnendedTables,
        profiles: Profiles,
        clock: Clock,
    ) -> None:
        self._pool = pool
        self._tables = tables
        self._seats = seats
        self._unended = unended
        self._profiles = profiles
        self._clock = clock

    async def join(self, watcher: Watcher, player: Player, request: QuickMatch) -> Seated:
        profile, size = await self._profiles.read(player.id), request.seats
        sit = partial(seating.join_quick, player=player, entropy=request.entropy)
        join = _rated(sit, watcher, profile)
        tried: set[str] = set()
        while True:
            # In this order, a seat that another device takes meanwhile is either at the claimed
            # table or already among the player's own.
            fresh = ids.new_table_id()
            claimed, others = await self._pool.claim(size, player.id, profile.rating, tried, fresh)
            own = {t.id for t in await self._unended.of(player.id) if _is_quick(t, size)} - tried
            live = self._tables[min(own, default=claimed)]
            if live.id != claimed:
                self._pool.release(size, player.id, claimed)
            damaged = False
            try:
                if own or live.id == fresh or await self._suits(live, profile, others):
                    opening = open_quick_table(live.id, ids.new_seed(), self._clock.now(), size)
                    return await self._seats.take(
                        watcher, player, live.id, join, opening, check_blocks=False
                    )
            except Refusal as refusal:
                damaged = refusal.code == "internal"
                if refusal.code not in _PASSED_OVER or (damaged and live.id == fresh):
                    raise
            except Exception:
                if live.id == fresh:
                    raise
                damaged = True
                log.exception("table_failed", table=live.id)
            finally:
                self._report(live, size, player.id, damaged)
            tried.add(live.id)

    async def by_code(self, watcher: Watcher, join: Command) -> Command:
        """`join_table`, such that it cannot take a quick table's rating away."""
        return _rated(join, watcher, await self._profiles.read(watcher.player_id), by_code=True)

    async def offer(self, watcher: Watcher, table_id: str) -> str:
        """`find_players`."""
        people = await self._profiles.read_many((await self._tables.read(table_id)).people())
        skills = {profile.id: profile.skill for profile in people.values()}
        offer = partial(offer_seats, host_id=watcher.player_id, skills=skills)
        await self._pool.offer(await self._tables[table_id].change(offer, watcher))
        return table_id

    async def withdraw(self, watcher: Watcher, table_id: str) -> str:
        """`find_players` with `on` false."""
        withdraw = partial(withdraw_seats, host_id=watcher.player_id)
        table = await self._tables[table_id].change(withdraw, watcher)
        self._pool.remove(len(table.seats), "", table_id)
        return table_id

    async def _suits(self, live: LiveTable, profile: Profile, others: set[str]) -> bool:
        """Whether no block stands between the player and anyone at the table, or on the way."""
        # The pool does not know of those who came by `join_table`.
        if table := await live.read():
            others = others | table.people()
        if others & profile.blocks:
            return False
        found = await self._profiles.read_many(others - {profile.id})
        return not any(profile.id in other.blocks for other in found.values())

    def _report(self, live: LiveTable, size: int, player_id: str, damaged: bool) -> None:
        if damaged:
            self._pool.remove(size, player_id, live.id)
        elif stored := live.cache.stored:
            self._pool.report(stored.table, player_id)
        else:
            self._pool.release(size, player_id, live.id)


def _is_quick(table: Table, size: int) -> bool:
    return kind_of(table).matched and len(table.seats) == size


def _rated(join: Command, watcher: Watcher, profile: Profile, by_code: bool = False) -> Command:
    network = if_public(watcher.source)
    sit = partial(sit_rated, join=join, player_id=profile.id, skill=profile.skill)
    return partial(sit, network=network, by_code=by_code)
