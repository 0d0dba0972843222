"""Changes one table: decide from the cached state, commit, and only then tell anyone."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.cache import TableCache, TableNotFound
from blackbeard_server.live_tables.lifetime import lifetime_of
from blackbeard_server.store.subscriber import Heard
from blackbeard_server.store.tables import TableStore
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.tasks import Tasks
from blackbeard_server.table.presence import set_presence
from blackbeard_server.table.state import Change, Command, Table
from blackbeard_server.table.step import step
from blackbeard_server.table.structs import encode

log = structlog.get_logger(__name__)

_MOST_ATTEMPTS = 50


@contextmanager
def despite_damage(table_id: str) -> Iterator[None]:
    """Goes on past a table that is gone, unreadable or failing; but not past an outage."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "unavailable":
            raise
    except Exception:
        log.exception("table_failed", table=table_id)


@dataclass
class Shared:
    """What all of a node's tables share."""

    store: TableStore
    clock: Clock
    tasks: Tasks
    retention_ms: int
    on_commit: Callable[["LiveTable", Change], None]
    followed: dict[str, "LiveTable"] = field(default_factory=dict)
    """The tables whose changes Redis sends to this node."""


class LiveTable:
    def __init__(self, table_id: str, shared: Shared) -> None:
        self.id = table_id
        self.cache = TableCache(table_id, shared.store, shared.clock)
        self.untidy = False
        """Redis may be wrong about who watches here, or this copy about the table."""
        self._shared = shared
        self._lock = asyncio.Lock()
        self._tidying = False

    async def read(self) -> Table | None:
        """The table as Redis has it now."""
        async with self._lock:
            await self._refresh()
            return self.cache.stored.table if self.cache.stored else None

    async def change(
        self, command: Command, sender: Watcher | None = None, opening: Table | None = None
    ) -> Table:
        """Runs a command; on `opening`, if that is given and the table does not exist."""
        async with self._lock:
            return await self._decide((command,), sender, opening)

    async def enter(
        self, watcher: Watcher, *commands: Command, opening: Table | None = None
    ) -> None:
        """Runs the commands and starts a watch, as one change that a resync stands in for."""
        audience = self.cache.audience
        async with self._lock:
            self._shared.followed[self.id] = self
            present = self._presence(audience.players() | {watcher.player_id})
            try:
                table = await self._decide((*commands, present), opening=opening, skip=watcher)
            except Exception:
                self.tidy_soon()
                raise
            audience.add(watcher)
            audience.greet(watcher, table, self._shared.clock.now())

    async def exit(self, watcher: Watcher, *commands: Command) -> None:
        """Runs the commands and ends a watch, as one change that the watcher still sees."""
        audience = self.cache.audience
        async with self._lock:
            await self._decide((*commands, self._presence(audience.players(watcher))), watcher)
            self.drop(watcher)

    def drop(self, watcher: Watcher) -> None:
        self.cache.audience.remove(watcher)
        self.tidy_soon()

    def hear(self, heard: Heard) -> None:
        before = self.cache.stored
        in_order = self.cache.hear(heard)
        after = self.cache.stored
        reseated = not (before and after) or before.table.seats != after.table.seats
        if not in_order or (reseated and self._misplaces_watchers()):
            self.tidy_soon()

    def tidy_soon(self) -> None:
        self.untidy = True
        if not self._tidying:
            self._tidying = True
            self._shared.tasks.spawn(self._tidy())

    async def _tidy(self) -> None:
        """Brings this copy in line with Redis, and Redis in line with who watches here."""
        audience, shared = self.cache.audience, self._shared
        async with self._lock:
            self._tidying = self.untidy = False
            try:
                with despite_damage(self.id):
                    await self._decide((self._presence(audience.players()),))
                if not audience.watchers and not self.untidy and self.id in shared.followed:
                    await shared.store.unfollow(self.id, shared.store.node)
                    del shared.followed[self.id]
            except Refusal:
                self.untidy = True

    async def _decide(
        self,
        commands: tuple[Command, ...],
        sender: Watcher | None = None,
        opening: Table | None = None,
        skip: Watcher | None = None,
    ) -> Table:
        cache = self.cache
        confirmed = False
        for _ in range(_MOST_ATTEMPTS):
            stored, now = cache.stored, self._shared.clock.now()
            try:
                if stored is not None:
                    change = step(stored.table, now, *commands)
                elif opening is not None and confirmed:
                    change = step(opening, now, *commands) or Change(opening)
                else:
                    raise TableNotFound(self.id)
            except Refusal:
                # A refusal writes nothing, so no commit would show that the cache was stale.
                if confirmed:
                    raise
                change = None
            if change is not None and await self._commit(change, now, skip):
                table = cache.stored.table if cache.stored else change.table
                if sender and change.events and sender not in cache.audience.watchers:
                    cache.audience.greet(sender, table, now)
                return table
            if change is None and confirmed and stored is not None:
                return stored.table
            await self._refresh()
            confirmed = True
        message = "Too many changes reached this table at once. Send the request again."
        raise Refusal("unavailable", message, retry_after_ms=100)

    async def _commit(self, change: Change, now: int, skip: Watcher | None) -> bool:
        shared, before, table = self._shared, self.cache.stored, change.table
        events = encode(change.events)
        lifetime = lifetime_of(table, now, shared.retention_ms)
        follow = self.id in shared.followed
        try:
            after = await shared.store.commit(before, table, events.decode(), lifetime, follow)
        except Refusal:
            self.untidy = True  # It may have been stored all the same.
            raise
        if after is None:
            metrics.CONFLICTS.inc()
            return False
        self.cache.committed(before, after, events, skip)
        shared.on_commit(self, change)
        return True

    async def _refresh(self) -> None:
        before = self.cache.stored
        try:
            await self.cache.refresh(follow=self.id in self._shared.followed)
        finally:
            # Left to the next audit, because the change now being decided often settles it.
            if before is not None and self.cache.stored is not before:
                self.untidy |= self._misplaces_watchers()

    def _presence(self, players: set[str]) -> Command:
        return partial(set_presence, node=self._shared.store.node, watching=players)

    def _misplaces_watchers(self) -> bool:
        stored = self.cache.stored
        present = self._presence(self.cache.audience.players())
        return stored is None or present(stored.table, 0).table is not stored.table
