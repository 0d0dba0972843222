"""The connections on this node that watch one table."""

from hashlib import sha256
from typing import Protocol

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.frames import Frames, error_frame
from blackbeard_server.table.kinds import Viewer, refusal_for
from blackbeard_server.table.state import Table


class Watcher(Protocol):
    player_id: str
    source: str | None
    """What its address counts as; None for loopback."""
    deltas: bool
    watching: set[str]
    """The ids of its tables, which each `Audience` keeps up to date."""

    def send(self, frame: bytes) -> None: ...

    def check_room(self, table_id: str) -> None:
        """Refuses if it may not watch that table as well."""


class Audience:
    __slots__ = ("_frames", "_table_id", "watchers")

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.watchers: dict[Watcher, None] = {}
        self._frames: Frames | None = None

    def add(self, watcher: Watcher) -> None:
        self.watchers[watcher] = None
        watcher.watching.add(self._table_id)

    def remove(self, watcher: Watcher) -> None:
        self.watchers.pop(watcher, None)
        watcher.watching.discard(self._table_id)

    def players(self, without: Watcher | None = None) -> set[str]:
        return {watcher.player_id for watcher in self.watchers if watcher is not without}

    def show(self, table: Table, now: int, events: bytes, skip: Watcher | None = None) -> None:
        """Sends the change that follows the one last shown."""
        frames = self._frames
        if frames is None:
            return
        frames.advance(table)
        public: dict[bool, bytes] = {}
        for watcher in self.watchers:
            if watcher is not skip:
                if (update := public.get(watcher.deltas)) is None:
                    update = public[watcher.deltas] = frames.public(now, events, watcher.deltas)
                watcher.send(frames.addressed(update, watcher.player_id))

    def resync(self, table: Table, now: int) -> None:
        """Sends a table that does not follow from the one last shown."""
        self._frames = None
        for watcher in list(self.watchers):
            self.greet(watcher, table, now)

    def greet(self, watcher: Watcher, table: Table, now: int) -> None:
        """Sends one connection a resync of the table last shown, if it may see that."""
        if self._admits(watcher, table):
            watcher.send(self._whole(watcher, table, now))

    def vet(self, table: Table) -> None:
        """Ends the watches of those who may not see the table as it now is."""
        for watcher in list(self.watchers):
            self._admits(watcher, table)

    def digest(self, watcher: Watcher, table: Table) -> bytes:
        """Of all that the watcher sees of the table last shown."""
        return sha256(self._whole(watcher, table, 0)).digest()

    def warn(self, trouble: Refusal) -> None:
        frame = error_frame(trouble, table=self._table_id)
        for watcher in self.watchers:
            watcher.send(frame)

    def dismiss(self, trouble: Refusal) -> None:
        """Ends every watch, and says why."""
        self.warn(trouble)
        for watcher in list(self.watchers):
            self.remove(watcher)
        self._frames = None

    def _admits(self, watcher: Watcher, table: Table) -> bool:
        refusal = refusal_for(table, Viewer(player=watcher.player_id))
        if refusal and watcher in self.watchers:
            watcher.send(error_frame(refusal, table=self._table_id))
            self.remove(watcher)
        return refusal is None

    def _whole(self, watcher: Watcher, table: Table, now: int) -> bytes:
        frames = self._frames = self._frames or Frames(table)
        return frames.addressed(frames.public(now, None, delta=False), watcher.player_id)
