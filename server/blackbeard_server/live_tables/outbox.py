"""What a commit owes outside its table's own keys. The debt is in the table's state, so it is
committed with its cause, and the table's wake-up brings it round again until it is paid.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from blackbeard_server.live_tables.cache import TableCache
from blackbeard_server.support.tasks import Tasks
from blackbeard_server.table.state import Change, Command, Table

_MOST_AT_ONCE = 1024
"""For each handler. Any more tables are left to the sweep."""
_GIVE_WAY_SECONDS = 1


@dataclass(frozen=True)
class Handler:
    """It should be quick, and queue slow work elsewhere: a table in debt is woken every 2 s."""

    name: str
    is_owed: Callable[[Table], bool]
    """It is asked at every commit, so it must be cheap."""
    do: Callable[[Table], Awaitable[None]]
    """Any node may run it again, and two may at once."""
    cross_off: Callable[[Table, Table], Table]
    """Takes the table as it is now, and as it was given to `do`."""
    after: str | None = None
    """A handler whose run, if one is under way, comes first. Its failure holds nothing up."""
    names_people: bool = False
    """It copies names, so an erasure runs it before it erases the copies."""


class Debtor(Protocol):
    cache: TableCache

    async def change(self, command: Command) -> Table: ...


class Outbox:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._handlers: list[Handler] = []
        self._running: dict[str, dict[str, asyncio.Event]] = {}
        """By handler and table. Each is set when its run is over."""

    def add(self, handler: Handler) -> None:
        self._handlers.append(handler)
        self._running[handler.name] = {}

    def owes(self, table: Table) -> bool:
        for handler in self._handlers:  # noqa: SIM110  A generator would cost more than the rest.
            if handler.is_owed(table):
                return True
        return False

    def start(self, live: Debtor, table: Table) -> None:
        """Gives each handler that is owed a task of its own."""
        for handler in self._handlers:
            if handler.is_owed(table):
                running = self._running[handler.name]
                if table.id not in running and len(running) < _MOST_AT_ONCE:
                    running[table.id] = asyncio.Event()
                    self._tasks.spawn(self._run(handler, live, table.id))

    async def pass_on_names(self, table: Table) -> None:
        """Does that work from this state, so that a run from an older one finds it done."""
        for handler in self._handlers:
            if handler.names_people and handler.is_owed(table):
                await handler.do(table)

    async def _run(self, handler: Handler, live: Debtor, table_id: str) -> None:
        try:
            while True:
                if handler.after and (earlier := self._running[handler.after].get(table_id)):
                    await _give_way(earlier)
                if not (stored := live.cache.stored) or not handler.is_owed(stored.table):
                    return
                await handler.do(stored.table)
                if (latest := live.cache.stored) and not handler.is_owed(latest.table):
                    return  # A change that changes nothing would cost a read of Redis.
                await live.change(partial(_cross_off, handler=handler, done=stored.table))
        finally:
            self._running[handler.name].pop(table_id).set()


async def _give_way(earlier: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_GIVE_WAY_SECONDS):
            await earlier.wait()


def _cross_off(table: Table, now: int, handler: Handler, done: Table) -> Change:
    after = handler.cross_off(table, done)
    return Change(table if after == table else after)
