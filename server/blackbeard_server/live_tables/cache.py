"""This node's copy of a table, kept in step with Redis. `live_table.py` has its invariants."""

import asyncio
from contextlib import suppress

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.live_tables.broadcast import Audience, Watcher
from blackbeard_server.store.tables import codec, moves
from blackbeard_server.store.tables.subscriber import Heard
from blackbeard_server.store.tables.tables import Stored, TableStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.step import replay

# How long to wait for changes that are on their way, before a resync skips their events.
_HEARING_SECONDS = 0.5
_MOST_EARLY = 32


class TableNotFound(Refusal):
    def __init__(self, table_id: str) -> None:
        message = f"There is no table {quoted(table_id)}. Check the code; ended tables expire."
        super().__init__("table_not_found", message, "table")


class TableCache:
    """Every new state passes through here to the audience: in order, or else as a resync."""

    def __init__(self, table_id: str, store: TableStore, clock: Clock) -> None:
        self.id = table_id
        self.stored: Stored | None = None
        self.is_shared = False
        """Another node has committed here."""
        self.audience = Audience(table_id)
        self.checked_at = 0
        """When this copy was last known to be current."""
        self._store = store
        self._clock = clock
        self._early: dict[str, Heard] = {}
        """Changes heard before the one that they follow, by that one's revision."""
        self._passed: set[str] | None = None
        self._awaited: tuple[str, asyncio.Event] | None = None

    def committed(
        self, before: Stored | None, after: Stored, events: bytes, skip: Watcher | None
    ) -> None:
        """Takes this node's own commit. `skip` is a watcher who is about to get a resync."""
        if before is not None and before is self.stored:
            self._advance(after, events, skip)
        else:
            self._replace(after)
        if self._early:
            self._catch_up(skip)

    def hear(self, heard: Heard) -> bool:
        """Takes another node's commit. False means that a change before it is missing."""
        self.is_shared = True
        if len(self._early) < _MOST_EARLY:
            self._early[heard.previous] = heard
        self._catch_up()
        return not self._early

    async def refresh(self, follow: bool) -> None:
        """Reads Redis. It must not run beside a commit or another refresh."""
        known, unplaced = self.stored, set(self._early)
        passed = self._passed = set()
        try:
            found = await self._store.load(self.id, known, follow)
            if found is None:
                self._lose(TableNotFound(self.id))
            elif found is not known and not await self._hear_up_to(found.revision, passed):
                self._replace(found)
            self._catch_up()
        except codec.Unreadable as trouble:
            self._lose(trouble)
            raise
        finally:
            self._passed = None
        self.checked_at = self._clock.now()
        for previous in unplaced:
            self._early.pop(previous, None)

    async def _hear_up_to(self, revision: str, passed: set[str]) -> bool:
        if revision not in passed and self.stored is not None and self.audience.watchers:
            self._awaited = revision, asyncio.Event()
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARING_SECONDS):
                    await self._awaited[1].wait()
            self._awaited = None
        return revision in passed

    def _catch_up(self, skip: Watcher | None = None) -> None:
        while self.stored and (heard := self._early.pop(self.stored.revision, None)):
            try:
                after = _following(self.stored, heard)
            except codec.Unreadable as trouble:
                self._lose(trouble)
                return
            self._advance(after, heard.events, skip)
            if self._passed is not None:
                self._passed.add(heard.revision)
            if self._awaited and self._awaited[0] == heard.revision:
                self._awaited[1].set()

    def _advance(self, stored: Stored, events: bytes, skip: Watcher | None = None) -> None:
        if self.stored and self.stored.table.status != stored.table.status:
            self.audience.vet(stored.table)
        self.stored = stored
        self.checked_at = now = self._clock.now()
        if events != b"[]":
            self.audience.show(stored.table, now, events, skip)

    def _replace(self, stored: Stored) -> None:
        self.stored = stored
        self.checked_at = now = self._clock.now()
        self.audience.resync(stored.table, now)

    def _lose(self, trouble: Refusal) -> None:
        self.stored = None
        self._early.clear()
        self.audience.dismiss(trouble)


def _following(before: Stored, heard: Heard) -> Stored:
    """Where another node's commit led."""
    if heard.is_move:
        return Stored(replay(moves.decode(before.table, heard.body)), heard.revision)
    foreign = None if heard.revision.startswith(codec.SHAPE) else heard.body
    return Stored(codec.decode(heard.table_id, heard.body), heard.revision, foreign)
