"""Changes one table: decide from the cached state, commit, and only then tell anyone.

Three invariants hold for `LiveTable` and its `TableCache`:

- **The lock** lets this node have one commit or one read of a table under way, and keeps a watch
  from starting or ending in the middle of one. It says nothing of other nodes: their commits reach
  the cache at any moment, and only Redis's check of the revision puts the two in order.
- **The cache** is a state that Redis once had, and may be stale. A change may be decided from it,
  since a stale one fails to commit. A refusal, or "nothing changed", commits nothing, so it is
  given only after a read of Redis under the same hold of the lock.
- **Nothing is sent before a commit.** A state reaches watchers only by entering the cache, which
  it does only once Redis has it.
"""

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
from blackbeard_server.store.redis.batch import WrongType
from blackbeard_server.store.redis.database import settle
from blackbeard_server.store.redis.link import Answer
from blackbeard_server.store.tables.codec import Unreadable
from blackbeard_server.store.tables.subscriber import Heard
from blackbeard_server.store.tables.tables import Stored, TableStore
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.lockstep import Job, Lockstep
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
    lockstep: Lockstep
    retention_ms: int
    on_commit: Callable[["LiveTable", Stored | None, Change], None]
    followed: dict[str, "LiveTable"] = field(default_factory=dict)
    """The tables whose changes Redis sends to this node."""


class _Lock(asyncio.Lock):
    committing = False
    """`change_at_once` holds the lock, with no task to hold it in."""
    _committed: asyncio.Future[None] | None = None

    async def __aenter__(self) -> None:
        await self.acquire()
        try:
            if self.committing:
                self._committed = asyncio.get_running_loop().create_future()
                await self._committed
        except asyncio.CancelledError:
            self.release()
            raise

    def end_commit(self) -> None:
        self.committing = False
        if self._committed is not None:
            settle(self._committed, None)
            self._committed = None


class LiveTable:
    def __init__(self, table_id: str, shared: Shared) -> None:
        self.id = table_id
        self.cache = TableCache(table_id, shared.store, shared.clock)
        self.untidy = False
        """Redis may be wrong about who watches here, or this copy about the table."""
        self._shared = shared
        self._lock = _Lock()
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

    def change_at_once(
        self, command: Command, sender: Watcher, done: Callable[[bool], None]
    ) -> Job:
        """`change` for the usual case, with no task: a watcher's command, at an idle table.

        `done` gets False if the command has still to go through `change`.
        """
        lock, shared = self._lock, self._shared
        if lock.committing or lock.locked() or sender not in self.cache.audience.watchers:
            done(False)
            return
        lock.committing = True
        try:
            before, now = self.cache.stored, shared.clock.now()
            if before is not None and (change := step(before.table, now, command)):
                yield

                def answer(committed: int | Refusal) -> None:
                    shared.lockstep.add(
                        self._finish(committed, before, after, events, change, done)
                    )

                after, events = self._submit(before, change, now, answer)
                return
        except Exception:
            pass  # `change` meets the same, and knows what to make of it.
        lock.end_commit()
        done(False)

    def _finish(
        self,
        committed: int | Refusal,
        before: Stored,
        after: Stored,
        events: bytes,
        change: Change,
        done: Callable[[bool], None],
    ) -> Job:
        shown = False
        try:
            if committed == 1:
                self.cache.committed(before, after, events, None)
                yield
                self._shared.on_commit(self, before, change)
                shown = True
            elif committed:
                self.untidy = True  # It may have been stored all the same.
        except Exception:
            log.exception("table_failed", table=self.id)
        self._lock.end_commit()
        done(shown)

    async def enter(
        self, watcher: Watcher, *commands: Command, opening: Table | None = None, shown: bytes = b""
    ) -> None:
        """Runs the commands and starts a watch, as one change that a resync stands in for.

        No resync is sent to a watcher who was already `shown` the very same by another worker.
        """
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
            if not shown or shown != audience.digest(watcher, table):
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

    def hear(self, heard: Heard) -> Job:
        reached = self.cache.work_out(heard)
        yield
        before = self.cache.stored
        in_order = self.cache.hear(heard, reached)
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
        before, answer = self.cache.stored, asyncio.get_running_loop().create_future()
        after, events = self._submit(before, change, now, partial(settle, answer))
        try:
            committed = await answer
        except WrongType:
            raise Unreadable(self.id) from None
        except Refusal:
            self.untidy = True  # It may have been stored all the same.
            raise
        if committed:
            self.cache.committed(before, after, events, skip)
            self._shared.on_commit(self, before, change)
        else:
            metrics.CONFLICTS.inc()
        return bool(committed)

    def _submit(
        self, before: Stored | None, change: Change, now: int, answer: Answer
    ) -> tuple[Stored, bytes]:
        shared, events = self._shared, encode(change.events)
        lifetime = lifetime_of(change.table, now, shared.retention_ms)
        follow = self.id in shared.followed
        after = shared.store.commit(
            before, change.table, events, change.move, now, lifetime, follow, answer
        )
        return after, events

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
