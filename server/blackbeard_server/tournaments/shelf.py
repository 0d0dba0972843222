"""Finds tournaments, and stores their changes."""

from collections.abc import Callable, Sequence

from msgspec import json

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.archive.tournaments import ArchivedTournaments
from blackbeard_server.store.tournaments.tournaments import Placing, TournamentStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.tournaments import sheets
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.sheets import Sheet
from blackbeard_server.tournaments.state import Entry, Tournament

LEASE_MS = 5000
"""How long a node that is at work on a tournament may be silent, before another takes over."""


def not_found(id: str) -> Refusal:
    message = f"There is no tournament {quoted(id)}. Check the id; ended ones expire."
    return Refusal("not_found", message, "tournament")


def list_name(status: str, lobby: str | None = None, public: bool = False) -> str:
    return f"lobby:{lobby}:{status}" if lobby else f"{'public' if public else 'all'}:{status}"


def cursor_of(tournament: Tournament) -> str:
    return f"{tournament.created_at:013}-{tournament.id}"


def lists_of(tournament: Tournament) -> list[str]:
    status = tournament.status
    lists = list_name(status, tournament.lobby), list_name(status, public=tournament.public)
    return sorted({list_name(status), *lists})


class Shelf:
    def __init__(
        self, store: TournamentStore, archive: ArchivedTournaments | None, clock: Clock
    ) -> None:
        self.store = store
        self.archive = archive
        self._clock = clock

    async def current(self, id: str) -> Book | None:
        """As Redis has it."""
        return await Book.read(self.store, id)

    async def find(self, id: str) -> Book | None:
        """As Redis has it, or else the archive."""
        book = await self.current(id)
        return await Book.read(self.archive, id) if book is None and self.archive else book

    async def require(self, id: str) -> Book:
        if book := await self.find(id):
            return book
        raise not_found(id)

    async def commit(
        self,
        before: Book | None,
        after: Tournament,
        entries: Sequence[Entry] = (),
        seated: Sequence[Sheet] = (),
    ) -> bool:
        """False if another change came first. It is woken soon, in case this node dies."""
        joining = lists_of(after)
        leaving = (
            [name for name in lists_of(before.tournament) if name not in joining] if before else []
        )
        return await self.store.commit(
            after.id,
            before.head.revision if before else None,
            json.encode(after),
            self._clock.now() + LEASE_MS,
            Placing(cursor_of(after), leaving, joining),
            after.deals is not None,
            [(entry.player, json.encode(entry).decode()) for entry in entries],
            [
                (sheet.table, sheets.encode(sheet), [p for p in sheet.players if p and after.live])
                for sheet in seated
            ],
        )

    async def change(self, id: str, command: Callable[[Book, int], Tournament]) -> None:
        """The command gives back the very same tournament if it changes nothing."""
        while True:
            book = await self.require(id)
            after = command(book, self._clock.now())
            if after is book.tournament or book.source is not self.store:
                return
            if await self.commit(book, after):
                return

    async def delete(self, book: Book) -> None:
        placing = Placing(cursor_of(book.tournament), lists_of(book.tournament), ())
        await self.store.delete(book.id, book.head.changes, placing)
