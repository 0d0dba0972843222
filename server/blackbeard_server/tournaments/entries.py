"""Entering, withdrawing and being disqualified. An entry is never deleted, so it is one try."""

from collections.abc import Callable

from msgspec import json
from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.context import Context
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.store.lobbies.lobbies import LobbyStore
from blackbeard_server.table.seating import disqualified
from blackbeard_server.table.state import Player
from blackbeard_server.tournaments import sheets
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.own import OwnTournaments
from blackbeard_server.tournaments.shelf import Shelf
from blackbeard_server.tournaments.stages import solo_sheet
from blackbeard_server.tournaments.state import Entry, Tournament
from blackbeard_server.tournaments.tables import TournamentTables

MOST_SOLO = 200_000
MOST_LIVE = 2000
MOST_OF_A_PLAYER = 200

_Amendment = Callable[[Tournament, Entry | None], Entry | None]


def most_entrants(tournament: Tournament) -> int:
    return MOST_OF_A_PLAYER if tournament.director else MOST_LIVE if tournament.live else MOST_SOLO


class Entries:
    def __init__(
        self,
        context: Context,
        shelf: Shelf,
        tables: TournamentTables,
        own: OwnTournaments,
        accounts: Accounts,
        unended: UnendedTables,
    ) -> None:
        self._clock = context.clock
        self._status = context.status
        self._openings = context.budgets.tables
        self._lobbies = LobbyStore(context.database)
        self._shelf = shelf
        self._tables = tables
        self._own = own
        self._accounts = accounts
        self._unended = unended

    async def enter(self, book: Book, player: Player, erased: int, source: str | None) -> None:
        """`erased` is their profile's."""

        def entering(tournament: Tournament, entry: Entry | None) -> Entry:
            return _entered(tournament, entry, player, erased)

        tournament, before = book.tournament, await book.entry(player.id)
        if entering(tournament, before) != before:
            if not tournament.live:
                self._status.check_room_for_table()
                await self._unended.check_room(player.id, solo_sheet(tournament, player.id).table)
            if source is not None:
                self._openings.take(player.id, source)
            await self._check_other_ids(book, player)
            await self._accounts.enrol(player)
            await self._own.add(player.id, book.id)
            try:
                book, _ = await self._amend(book.id, player.id, entering)
            except Refusal as refusal:
                if refusal.code != "unavailable":
                    await self._unlist(book, player.id)
                raise
        if not tournament.live and book.tournament.status == "playing":
            sheet = await book.sheet(solo_sheet(tournament, player.id).table)
            if sheet is None:  # They were invited, but were not there to be seated.
                book, _ = await self._amend(book.id, player.id, entering, again=True)
            if not book.tournament.is_closed:
                await self._tables.tend(book, sheet or solo_sheet(tournament, player.id))

    async def withdraw(self, id: str, player_id: str, before: int | None = None) -> None:
        """With `before`, only if they entered in a generation before that one."""

        def withdrawing(tournament: Tournament, entry: Entry | None) -> Entry | None:
            if entry is None or entry.status != "entered" or tournament.is_closed:
                return entry
            if before is not None and entry.generation >= before:
                return entry
            return replace(entry, status="out" if tournament.stage == "open" else "withdrawn")

        await self._leave(*await self._amend(id, player_id, withdrawing))

    async def disqualify(self, id: str, player_id: str) -> None:
        def disqualifying(_: Tournament, entry: Entry | None) -> Entry:
            if entry is None:
                message = f"`player`: {quoted(player_id)} has not entered this tournament."
                raise Refusal("not_found", message, "player")
            return replace(entry, status="disqualified")

        await self._leave(*await self._amend(id, player_id, disqualifying))

    async def _check_other_ids(self, book: Book, player: Player) -> None:
        """A user who adopts a guest goes by that guest's id, but only until they are erased."""
        lobby_id = book.tournament.lobby
        if not (lobby_id and player.external_id and (lobby := await self._lobbies.get(lobby_id))):
            return
        own = player_for(lobby, player.external_id).id
        [adopted] = await book.source.fields(book.id, [f"user:{own}"])
        unplayed = ("out", "entered") if book.tournament.stage == "open" else ("out",)
        for other in {own, adopted.decode() if adopted else own} - {player.id}:
            if (entry := await book.entry(other)) and entry.status not in unplayed:
                raise _had_their_try()
        if player.id != own:
            await book.source.put(book.id, f"user:{own}", player.id)

    async def _leave(self, book: Book, entry: Entry | None) -> None:
        if entry is None or entry.status == "entered" or book.tournament.is_closed:
            return
        if entry.status == "out":
            await self._unlist(book, entry.player)
        elif table := await book.table_of(entry.player):
            await self._tables.take_out(table, entry.player, entry.status == "disqualified")

    async def _unlist(self, book: Book, player_id: str) -> None:
        entry = await book.entry(player_id)
        if book.tournament.director != player_id and (entry is None or entry.status == "out"):
            await self._own.drop(player_id, book.id)

    async def _amend(
        self, id: str, player_id: str, amend: _Amendment, again: bool = False
    ) -> tuple[Book, Entry | None]:
        """A compare-and-set on the entry, and on the stage that it was judged in."""
        while True:
            book = await self._shelf.require(id)
            tournament, stored = book.tournament, await book.stored_entry(player_id)
            before = json.decode(stored, type=Entry) if stored else None
            after = amend(tournament, before)
            if after is None or (after == before and not again):
                return book, after
            if book.source is not self._shelf.store:
                raise Refusal("wrong_status", "This tournament has been archived.")
            sheet = None
            if after.status == "entered" and not (tournament.live or tournament.is_closed):
                blank = solo_sheet(tournament, player_id)
                sheet = (blank.table, sheets.encode(blank)) if tournament.stage != "open" else None
            outcome = await self._shelf.store.set_entry(
                id,
                self._clock.now(),
                book.head.revision,
                player_id,
                (stored.decode() if stored else None, json.encode(after).decode()),
                after.is_ranked - bool(before and before.is_ranked),
                most := most_entrants(tournament),
                sheet,
            )
            if outcome == "full":
                message = f"This tournament is full: it takes {most} entrants."
                raise Refusal("forbidden", message, reason="tournament_full")
            if outcome == "stored":
                return book, after


def _entered(tournament: Tournament, entry: Entry | None, player: Player, erased: int) -> Entry:
    if entry and entry.status == "disqualified":
        raise disqualified()
    if entry and entry.is_ranked:
        if entry.generation < erased:
            raise _had_their_try()
        if entry.status == "entered":
            return entry
        if not tournament.is_closed:
            return replace(entry, status="entered")
    stranger = tournament.lobby is not None and tournament.lobby != player.lobby
    if stranger or (tournament.invited and entry is None):
        raise Refusal("forbidden", "This tournament is kept for others.", reason="reserved")
    if tournament.is_closed:
        raise Refusal("wrong_status", "You cannot enter this tournament: it is over.")
    if tournament.live and tournament.stage != "open":
        raise Refusal("wrong_status", "You cannot enter this tournament: it has started.")
    if not (tournament.live or tournament.invited) and tournament.stage == "open":
        raise Refusal("wrong_status", "You cannot enter this tournament: it has not started.")
    return Entry(player.id, player.generation)


def _had_their_try() -> Refusal:
    return Refusal("forbidden", "You entered this tournament before you were erased or adopted.")
