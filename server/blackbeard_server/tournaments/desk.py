"""What each request about a tournament does."""

import asyncio
from collections.abc import Callable, Sequence
from typing import get_args

import structlog

from blackbeard_protocol import tournaments as wire
from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.clock import Clock
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.entries import Entries
from blackbeard_server.tournaments.making import Making, daily_id
from blackbeard_server.tournaments.own import OwnTournaments
from blackbeard_server.tournaments.runner import Runner
from blackbeard_server.tournaments.shelf import Shelf, list_name
from blackbeard_server.tournaments.showing import Showing
from blackbeard_server.tournaments.state import Asker, Tournament

log = structlog.get_logger(__name__)


class Desk:
    def __init__(
        self,
        shelf: Shelf,
        making: Making,
        entries: Entries,
        runner: Runner,
        showing: Showing,
        own: OwnTournaments,
        clock: Clock,
    ) -> None:
        self.showing = showing
        self._shelf = shelf
        self._making = making
        self._entries = entries
        self._runner = runner
        self._own = own
        self._clock = clock

    async def make(
        self, asker: Asker, asked: wire.LobbyTournamentRequest, key: str | None, source: str | None
    ) -> Book:
        return await self._runner.advance(await self._making.make(asker, asked, key, source))

    async def open(self, id: str) -> Book:
        now = self._clock.now()
        id = daily_id(now) if id == "daily" else id
        book = await self._shelf.current(id)
        if book is None and id == daily_id(now):
            await self._making.make_daily(now)
        return await self._runner.settled(book or await self._shelf.require(id))

    async def ranked(self, id: str) -> Book:
        """With standings that are up to date if it is small, and if not are about to be."""
        book = await self.open(id)
        ranked = book.head.ranked
        stale = ranked != book.head.changes and book.source is self._shelf.store
        if ranked is None or (stale and book.is_small):
            return await self._runner.advance(book.id)
        return book

    async def enter(self, id: str, asker: Asker, source: str | None) -> Book:
        assert asker.player is not None
        book = await self.open(id)
        await self._entries.enter(book, asker.player, asker.erased, source)
        return await self._shelf.require(book.id)

    async def withdraw(self, id: str, player_id: str) -> Book:
        book = await self.open(id)
        await self._entries.withdraw(book.id, player_id)
        return await self._shelf.require(book.id)

    async def direct(
        self, id: str, asker: Asker, command: Callable[[Book, int], Tournament]
    ) -> Book:
        book = await self._directed(id, asker, command.__name__)
        await self._shelf.change(book.id, command)
        return await self._runner.advance(book.id)

    async def disqualify(self, id: str, asker: Asker, player_id: str) -> Book:
        book = await self._directed(id, asker, "disqualify")
        await self._entries.disqualify(book.id, player_id)
        return await self._runner.advance(book.id)

    async def listed(
        self, status: str | None, after: str, most: int, lobby: str | None, public: bool
    ) -> tuple[list[Book], str | None]:
        """A page of a lobby's, the public ones or all, and the cursor for the next."""
        statuses = [status] if status else get_args(wire.TournamentStatus)
        lists = [list_name(each, lobby, public) for each in statuses]
        cursors = await self._shelf.store.listed(lists, after, most + 1)
        books = await self._books([cursor.partition("-")[2] for cursor in cursors[:most]], status)
        return books, cursors[most - 1] if len(cursors) > most else None

    async def own(
        self, player_id: str, status: str | None, after: str, most: int
    ) -> tuple[list[Book], str | None]:
        cursors = {
            listed.tournament: listed.cursor
            for listed in await self._own.of(player_id)
            if not after or listed.cursor < after
            if not (listed.over and status in ("open", "playing"))
        }
        ids, books = list(cursors), []
        for start in range(0, len(ids), most + 1):
            books += await self._books(ids[start : start + most + 1], status)
            if len(books) > most:
                return books[:most], cursors[books[most - 1].id]
        return books, None

    async def _books(self, ids: Sequence[str], status: str | None) -> list[Book]:
        read = self._shelf.find if status in (None, "ended") else self._shelf.current
        found = await asyncio.gather(*map(read, ids))
        return [book for book in found if book and status in (None, book.tournament.status)]

    async def _directed(self, id: str, asker: Asker, action: str) -> Book:
        book = await self.open(id)
        if not book.tournament.is_directed_by(asker):
            message = "Only a tournament's director may do that."
            raise Refusal("forbidden", message, reason="not_director")
        director = asker.player or asker.lobby
        by = director.id if director else "operator"
        log.info("director_action", action=action, tournament=book.id, by=by)
        return book
