"""One change that is being asked of a table, and what has been judged of it so far."""

from collections.abc import Callable

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.cache import TableCache, TableNotFound
from blackbeard_server.store.tables.tables import Stored
from blackbeard_server.table.state import Change, Command, Table
from blackbeard_server.table.step import step


class Decision:
    __slots__ = ("_refused", "commands", "confirmed", "opening", "sender", "skip", "then")

    def __init__(
        self,
        commands: tuple[Command, ...],
        sender: Watcher | None = None,
        opening: Table | None = None,
        skip: Watcher | None = None,
        then: Callable[[Table], None] | None = None,
    ) -> None:
        self.commands = commands
        self.sender = sender
        """Is shown the change even if it does not watch."""
        self.opening = opening
        """What the commands run on if the table does not exist."""
        self.skip = skip
        """A watcher who is not shown the change, because `then` sends a resync."""
        self.then = then
        """Runs as soon as the change is settled, before another can reach the cache."""
        self.confirmed = False
        """Redis has been read for it, under the present hold of the lock."""
        self._refused: tuple[Stored, Refusal] | None = None

    def judge(self, cache: TableCache, now: int) -> Change | None:
        """None if there is nothing to commit. It refuses only once `confirmed`."""
        stored = cache.stored
        if stored is None:
            if not self.confirmed:
                return None
            if self.opening is None:
                raise TableNotFound(cache.id)
            return step(self.opening, now, *self.commands) or Change(self.opening)
        refused, self._refused = self._refused, None
        if refused and refused[0] is stored:
            raise refused[1]
        try:
            return step(stored.table, now, *self.commands)
        except Refusal as refusal:
            if self.confirmed:
                raise
            self._refused = stored, refusal
            return None
