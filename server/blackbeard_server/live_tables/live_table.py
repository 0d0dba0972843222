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

Every change goes through `_attempt`. `begin_change` calls it with no task, and the rest from one.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.cache import TableCache
from blackbeard_server.live_tables.decision import Decision
from blackbeard_server.live_tables.fleet import Fleet
from blackbeard_server.live_tables.lifetime import lifetime_of
from blackbeard_server.live_tables.lock import Lock
from blackbeard_server.live_tables.outbox import Outbox
from blackbeard_server.store.redis.batch import WrongType
from blackbeard_server.store.redis.database import settle
from blackbeard_server.store.tables.codec import Unreadable
from blackbeard_server.store.tables.subscriber import Heard
from blackbeard_server.store.tables.tables import Stored, TableStore
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.tasks import Tasks, hand_outcome
from blackbeard_server.table.presence import set_presence
from blackbeard_server.table.state import Change, Command, Table
from blackbeard_server.table.structs import encode

log = structlog.get_logger(__name__)

_MOST_ATTEMPTS = 50

_Attempted = Callable[[Table | Exception | None], None]
"""Takes the table as a settled change left it, or the trouble; None if Redis must be read first."""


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
    fleet: Fleet
    outbox: Outbox
    retention_ms: int
    on_commit: Callable[["LiveTable", Stored | None, Change], None]
    followed: dict[str, "LiveTable"] = field(default_factory=dict)
    """The tables whose changes Redis sends to this node."""


class LiveTable:
    def __init__(self, table_id: str, shared: Shared) -> None:
        self.id = table_id
        self.cache = TableCache(table_id, shared.store, shared.clock)
        self.untidy = False
        """Redis may be wrong about who watches here, or this copy about the table."""
        self._shared = shared
        self._lock = Lock()
        self._tidying = False

    @property
    def is_followed_in_vain(self) -> bool:
        """As after a barred table has sent its last watcher away."""
        return not (self.cache.audience.watchers or self._tidying)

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
            return await self._decide(Decision((command,), sender, opening))

    def begin_change(
        self, command: Command, sender: Watcher, done: Callable[[Table | Exception], None]
    ) -> None:
        """`change` with a callback. It takes a task only to wait for the lock, or to read Redis."""
        lock, tasks = self._lock, self._shared.tasks
        if not lock.take():
            tasks.spawn(hand_outcome(self.change(command, sender), done))
            return

        def attempted(outcome: Table | Exception | None) -> None:
            if outcome is None:
                tasks.spawn(self._go_on(decision, done))
            else:
                lock.release()
                done(outcome)

        decision = Decision((command,), sender)
        self._attempt(decision, attempted)

    async def _go_on(self, decision: Decision, done: Callable[[Table | Exception], None]) -> None:
        try:
            await hand_outcome(self._retry(decision), done)
        finally:
            self._lock.release()

    async def enter(
        self, watcher: Watcher, *commands: Command, opening: Table | None = None, shown: bytes = b""
    ) -> None:
        """Runs the commands and starts a watch, as one change that a resync stands in for.

        No resync is sent to a watcher who was already `shown` the very same by another worker.
        """
        audience = self.cache.audience

        def watch(table: Table) -> None:
            audience.add(watcher)
            if not shown or shown != audience.digest(watcher, table):
                audience.greet(watcher, table, self._shared.clock.now())

        async with self._lock:
            self._shared.followed[self.id] = self
            present = self._presence(audience.players() | {watcher.player_id})
            try:
                await self._decide(Decision((*commands, present), None, opening, watcher, watch))
            except Exception:
                self.tidy_soon()
                raise

    async def keep(self, watcher: Watcher) -> None:
        """Takes over a watch while Redis is out of reach. All get a resync once it is back."""
        async with self._lock:
            self._shared.followed[self.id] = self
            self.cache.audience.add(watcher)
            self.cache.stored = None  # It may be older than what that watcher was last shown.
            self.tidy_soon()

    async def exit(self, watcher: Watcher, *commands: Command) -> None:
        """Runs the commands and ends a watch, as one change that the watcher still sees."""
        async with self._lock:
            commands += (self._presence(self.cache.audience.players(watcher)),)
            await self._decide(Decision(commands, watcher, then=lambda _: self.drop(watcher)))

    def drop(self, watcher: Watcher) -> None:
        self.cache.audience.remove(watcher)
        self.tidy_soon()

    def hear(self, heard: Heard) -> None:
        before = self.cache.stored
        in_order = self.cache.hear(heard)
        after = self.cache.stored
        other_people = (
            not (before and after)
            or before.table.seats != after.table.seats
            or before.table.invitations != after.table.invitations
        )
        if not in_order or (other_people and self._misplaces_watchers()):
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
                    await self._decide(Decision((self._presence(audience.players()),)))
                if not audience.watchers and not self.untidy and self.id in shared.followed:
                    await shared.store.unfollow(self.id, shared.store.node)
                    del shared.followed[self.id]
            except Refusal:
                self.untidy = True

    async def _decide(self, decision: Decision) -> Table:
        return await self._attempt_in_task(decision) or await self._retry(decision)

    async def _retry(self, decision: Decision) -> Table:
        for _ in range(_MOST_ATTEMPTS):
            await self._refresh()
            decision.confirmed = True
            if self.cache.stored is None and decision.opening:
                await self._shared.fleet.check(decision.opening)
            if table := await self._attempt_in_task(decision):
                return table
        message = "Too many changes reached this table at once. Send the request again."
        raise Refusal("unavailable", message, retry_after_ms=100)

    def _attempt_in_task(self, decision: Decision) -> asyncio.Future[Table | None]:
        outcome = asyncio.get_running_loop().create_future()
        self._attempt(decision, partial(settle, outcome))
        return outcome

    def _attempt(self, decision: Decision, attempted: _Attempted) -> None:
        """Judges the change on the cache, and commits it if it is one. It never raises."""
        shared, before = self._shared, self.cache.stored
        outcome: Table | Exception | None = None
        try:
            now = shared.clock.now()
            if change := decision.judge(self.cache, now):

                def answer(committed: int | Refusal) -> None:
                    try:
                        outcome = self._conclude(decision, committed, before, after, events, change)
                    except Exception as error:
                        attempted(error)
                    else:
                        attempted(outcome)

                table, events = change.table, encode(change.events)
                lifetime = lifetime_of(table, now, shared.retention_ms, shared.outbox.owes(table))
                follow = self.id in shared.followed
                after = shared.store.commit(
                    before, table, events, change.move, now, lifetime, follow, answer
                )
                return
            if decision.confirmed and before is not None:
                outcome = before.table
                if decision.then:
                    decision.then(outcome)
        except Exception as error:
            outcome = error
        attempted(outcome)

    def _conclude(
        self,
        decision: Decision,
        committed: int | Refusal,
        before: Stored | None,
        after: Stored,
        events: bytes,
        change: Change,
    ) -> Table | None:
        """Takes Redis's answer to a commit."""
        if isinstance(committed, WrongType):
            raise Unreadable(self.id)
        if isinstance(committed, Exception):
            self.untidy = True  # It may have been stored all the same.
            raise committed
        if not committed:
            metrics.CONFLICTS.inc()
            return None
        cache, sender = self.cache, decision.sender
        cache.committed(before, after, events, decision.skip)
        self._shared.on_commit(self, before, change)
        table = (cache.stored or after).table
        if sender and change.events and sender not in cache.audience.watchers:
            cache.audience.greet(sender, table, self._shared.clock.now())
        if decision.then:
            decision.then(table)
        return table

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
