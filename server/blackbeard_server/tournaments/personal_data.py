"""A player's part in tournaments, for their export and their erasure."""

from typing import Any

from msgspec.structs import replace

from blackbeard_protocol.players import ExportedTournament
from blackbeard_server.store.players.erasures import Erasure
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.tournaments import commands
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.entries import Entries
from blackbeard_server.tournaments.own import OwnTournaments
from blackbeard_server.tournaments.shelf import Shelf
from blackbeard_server.tournaments.showing import status_of
from blackbeard_server.tournaments.state import Tournament


class PersonalData:
    def __init__(self, shelf: Shelf, own: OwnTournaments, entries: Entries) -> None:
        self._shelf = shelf
        self._own = own
        self._entries = entries

    async def export(self, profile: Profile) -> dict[str, Any]:
        exported = [
            ExportedTournament(
                tournament=book.id,
                name=book.tournament.name,
                entry=status_of(await book.entry(profile.id)),
                directing=book.tournament.director == profile.id,
            )
            for listed in await self._own.of(profile.id)
            if (book := await self._shelf.find(listed.tournament))
        ]
        return {"tournaments": exported}

    async def erase(self, erasure: Erasure) -> None:
        """Their results stay in the field, and in the standings under no name."""
        player_id, spared = erasure.player_id, erasure.generation

        def without_director(book: Book, now: int) -> Tournament:
            tournament = book.tournament
            if tournament.director != player_id or tournament.director_generation >= spared:
                return tournament
            if tournament.stage == "open" and tournament.starts_at is None:
                tournament = commands.cancel(book, now)  # Nobody is left to start it.
            return tournament if tournament.name is None else replace(tournament, name=None)

        for listed in await self._own.of(player_id):
            if book := await self._shelf.current(listed.tournament):
                await self._entries.withdraw(book.id, player_id, before=spared)
                await self._shelf.change(book.id, without_director)
                entry, tournament = await book.entry(player_id), book.tournament
                directs = tournament.director == player_id
                if (entry and entry.generation >= spared) or (
                    directs and tournament.director_generation >= spared
                ):
                    continue
            await self._own.drop(player_id, listed.tournament)
