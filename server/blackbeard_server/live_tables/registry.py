"""The tables that this node has in hand, and the rounds that keep them moving."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from weakref import WeakValueDictionary

import structlog

from blackbeard_protocol.timeline import Timeline
from blackbeard_server.archive.archive import Archive
from blackbeard_server.archive.games import Archived
from blackbeard_server.context import Context
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.fleet import Fleet
from blackbeard_server.live_tables.lifetime import expires_at
from blackbeard_server.live_tables.live_table import LiveTable, Shared
from blackbeard_server.live_tables.outages import Outages
from blackbeard_server.live_tables.outbox import Outbox
from blackbeard_server.live_tables.timers import Timers
from blackbeard_server.store.tables.codec import Unreadable
from blackbeard_server.store.tables.inbox import InboxPublisher
from blackbeard_server.store.tables.subscriber import Heard
from blackbeard_server.store.tables.tables import Stored, TableStore
from blackbeard_server.store.tables.timeline import unpack
from blackbeard_server.support import metrics
from blackbeard_server.table.clock import due_at
from blackbeard_server.table.news import news_of
from blackbeard_server.table.state import Change, Player, Table

log = structlog.get_logger(__name__)

_QUIET_MS = 2000
"""How long a watched table may be silent before it is checked against Redis."""
_LATE_MS = 500
"""How long the node that committed last has to act on a wake-up, before any other may."""
_AGAIN_MS = 2000
_WAKES_AT_ONCE = 256
"""Thousands can be due together after an outage, and each takes memory while it is woken."""


class LiveTables:
    def __init__(
        self,
        context: Context,
        store: TableStore,
        fleet: Fleet,
        timers: Timers,
        outages: Outages,
        outbox: Outbox,
        archive: Archive,
    ) -> None:
        retention_ms = context.settings.retention_seconds * 1000
        self._shared = Shared(
            store, context.clock, context.tasks, fleet, outbox, retention_ms, self._after_commit
        )
        self._timers = timers
        self._outages = outages
        self._outbox = outbox
        self._archive = archive
        self._inbox = InboxPublisher(context.database)
        self.public_changes = 0
        """Rises when this node changes who sits at a public table, or ends one."""
        self.sitter_checks: list[Callable[[Table, Player], Coroutine[None, None, None]]] = []
        """Each runs after this node has put a person in a seat, or renamed them there."""
        self._waking = asyncio.Semaphore(_WAKES_AT_ONCE)
        # A table stays in memory just as long as a watcher, a timer or a request holds it.
        self._live: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()

    def __getitem__(self, table_id: str) -> LiveTable:
        live = self._live.get(table_id)
        if live is None:
            live = self._live[table_id] = LiveTable(table_id, self._shared)
        return live

    @property
    def watched(self) -> int:
        return len(self._shared.followed)

    async def read(self, table_id: str) -> Table:
        stored = await self._shared.store.load(table_id)
        if stored is None:
            raise TableNotFound(table_id)
        return stored.table

    async def find(self, table_id: str) -> Table:
        """The table in Redis, or else its newest game in the archive. Only `read`'s can change."""
        stored = await self._shared.store.load(table_id)
        return stored.table if stored else (await self._archived(table_id)).table

    async def _archived(self, table_id: str) -> Archived:
        if self._archive.exists and (game := await self._archive.games.newest(table_id)):
            return game
        raise TableNotFound(table_id)

    async def read_many(self, table_ids: Sequence[str]) -> list[Table | None]:
        """None stands for a table that is gone or unreadable."""

        async def read(table_id: str) -> Table | None:
            try:
                return await self.read(table_id)
            except (TableNotFound, Unreadable):
                return None

        return await asyncio.gather(*map(read, table_ids))

    async def timeline(self, table_id: str) -> Timeline:
        timeline = await self._shared.store.timeline(table_id)
        return timeline or unpack((await self._archived(table_id)).timeline)

    def hear(self, heard: Heard) -> None:
        if live := self._shared.followed.get(heard.table_id):
            self._timers.mute(live.id)  # The node that committed has set one.
            try:
                live.hear(heard)
            except Exception:  # The subscription goes on for the other tables.
                log.exception("table_failed", table=live.id)
                live.tidy_soon()

    async def audit(self) -> None:
        """Finds the changes whose message was lost, and retries the tidying that failed."""
        store, now = self._shared.store, self._shared.clock.now()
        metrics.TABLES.set(self.watched)
        quiet = []
        for live in self._shared.followed.values():
            if live.untidy or live.is_followed_in_vain:
                live.tidy_soon()
            elif abs(now - live.cache.checked_at) > _QUIET_MS and live.cache.stored:
                quiet.append((live, store.is_current(live.cache.stored)))
        answers = await asyncio.gather(*(answer for _, answer in quiet), return_exceptions=True)
        for (live, _), current in zip(quiet, answers, strict=True):
            if current == 1:
                live.cache.checked_at = now
                # If it is failing, another node may win every sweep, and tell only its own players.
                if live.cache.stored and _is_stuck(live.cache.stored.table, now):
                    self._shared.tasks.spawn(self._wake(live.id))
            elif current == 0:
                live.tidy_soon()

    async def sweep(self) -> None:
        """Wakes the tables that no local timer woke, here or on any node."""
        now = self._shared.clock.now()
        await self._shared.store.sweep(now - _LATE_MS, now + _AGAIN_MS, self._wake_all)
        self._outages.expect_sweep()

    def _wake_all(self, partition: int, due: list[bytes] | None) -> None:
        """Each partition by itself: one shard's outage must not stop the others' clocks."""
        if due is None:
            self._outages.failed(partition)
            return
        self._outages.answered(partition)
        for table_id in due:
            self._shared.tasks.spawn(self._wake(table_id.decode()))

    async def _wake(self, table_id: str) -> None:
        async with self._waking:
            await self._attend(self[table_id])

    async def _attend(self, live: LiveTable) -> None:
        table = await live.read()
        if table is None:
            await self._shared.store.forget_wake(live.id)
            return
        if table.status != "ended":
            await self._timers.act(live, table)
        if self._outbox.owes(table):
            self._outbox.start(live, table)
        elif self._has_expired(table) and await self._archive.releases(table):
            await self._shared.store.delete(table)

    def _has_expired(self, table: Table) -> bool:
        now = self._shared.clock.now()
        return table.status == "ended" and expires_at(table, self._shared.retention_ms) <= now

    def _after_commit(self, live: LiveTable, before: Stored | None, change: Change) -> None:
        table = change.table
        self._timers.set_timer(live, table)
        self._outbox.start(live, table)
        if before is None or before.table.seats is not table.seats:
            self._check_sitters(before.table if before else None, table)
        if news := news_of(before.table if before else None, table):
            self._shared.tasks.spawn(self._inbox.publish(table.id, news))
        for event in change.events:
            if event.type == "card_played":
                metrics.MOVES.inc()
                if event.by == "timeout":
                    metrics.TIMEOUTS.inc()
            elif table.options.public and event.type in ("seat_changed", "game_ended"):
                self.public_changes += 1
        if table.status != (before.table.status if before else "waiting"):
            _log_status(table)

    def _check_sitters(self, before: Table | None, after: Table) -> None:
        known = [seat.player for seat in before.seats] if before else []
        for seat in after.seats:
            if seat.player and seat.is_person and seat.player not in known:
                for check in self.sitter_checks:
                    self._shared.tasks.spawn(check(after, seat.player))


def _log_status(table: Table) -> None:
    lobby = table.terms.lobby if table.terms else None
    if table.status == "playing":
        metrics.STARTED.inc()
        log.info("table_started", table=table.id, lobby=lobby)
    else:
        reason, cause = table.end_reason, table.end_cause
        metrics.ENDED.labels(reason).inc()
        log.info("table_ended", table=table.id, lobby=lobby, reason=reason, cause=cause)


def _is_stuck(table: Table, now: int) -> bool:
    try:
        return (due_at(table) or now) < now - _AGAIN_MS
    except Exception:
        return True
