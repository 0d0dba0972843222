"""Has this node work on the tournaments that are due, with one task for each."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.context import Context
from blackbeard_server.live_tables.outbox import Handler
from blackbeard_server.table.state import Table
from blackbeard_server.tournaments import commands
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.sheets import progress_of
from blackbeard_server.tournaments.shelf import LEASE_MS, Shelf
from blackbeard_server.tournaments.stages import Stages
from blackbeard_server.tournaments.tables import TournamentTables

_PATIENCE_SECONDS = 5
"""A request waits this long for the work, and then says how things stand."""


class Runner:
    def __init__(
        self, context: Context, shelf: Shelf, stages: Stages, tables: TournamentTables
    ) -> None:
        self._clock = context.clock
        self._tasks = context.tasks
        self._shelf = shelf
        self._stages = stages
        self._tables = tables
        self._running: set[str] = set()
        self._asked: dict[str, asyncio.Event] = {}
        """Each is set after a run that began later than it was asked for."""

    async def sweep(self) -> None:
        now = self._clock.now()
        for id in await self._shelf.store.claim(now, now + LEASE_MS):
            if id not in self._running:
                self.wake(id)

    def wake(self, id: str) -> asyncio.Event:
        done = self._asked.setdefault(id, asyncio.Event())
        if id not in self._running:
            self._running.add(id)
            self._tasks.spawn(self._run(id))
        return done

    async def advance(self, id: str) -> Book:
        """The tournament once all that is due has been done."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self.wake(id).wait()
        return await self._shelf.require(id)

    async def settled(self, book: Book) -> Book:
        """So that a reader finds no small tournament overdue, or between two stages."""
        overdue = commands.pass_time(book, self._clock.now()) is not book.tournament
        passing = book.tournament.stage not in ("open", "playing", "over")
        return await self.advance(book.id) if overdue or (passing and book.is_small) else book

    def handler(self) -> Handler:
        return Handler("standings", _has_news, self._report, _cross_off)

    async def _report(self, table: Table) -> None:
        assert table.tournament is not None
        id, unended = table.tournament.id, await self._tables.report(table)
        if unended == 0 and table.tournament.live:
            self.wake(id)
        elif unended is None and table.is_sealed:
            # It was opened as its tournament closed, or has come back from a backup.
            book = await self._shelf.current(id)
            if book is None or book.tournament.stage in ("unsealing", "over"):
                await self._tables.unseal(table.id)

    async def _run(self, id: str) -> None:
        holding = asyncio.create_task(self._hold(id))
        try:
            while done := self._asked.pop(id, None):
                try:
                    await self._work(id, done)
                finally:
                    done.set()
        finally:
            holding.cancel()
            self._running.discard(id)
            if done := self._asked.pop(id, None):
                done.set()  # It failed, and the wake-up brings it round again.

    async def _work(self, id: str, done: asyncio.Event) -> None:
        wake = None
        while wake is None:
            book = await self._shelf.current(id)
            if book and book.tournament.stage == "over" and book.head.ranked == book.head.changes:
                done.set()  # No request waits for the archive.
            wake = await self._stages.step(book) if book else 0
        await self._shelf.store.rest(id, self._clock.now(), book.head if book else None, wake)

    async def _hold(self, id: str) -> None:
        """Keeps the other nodes from doing long work twice. Nothing else depends on it."""
        with suppress(Refusal):
            while True:
                await asyncio.sleep(LEASE_MS / 2500)
                await self._shelf.store.hold(id, self._clock.now() + LEASE_MS)


def _has_news(table: Table) -> bool:
    return table.tournament is not None and progress_of(table) > table.tournament.reported


def _cross_off(table: Table, done: Table) -> Table:
    assert table.tournament is not None
    reported = max(table.tournament.reported, min(progress_of(done), progress_of(table)))
    return replace(table, tournament=replace(table.tournament, reported=reported))
