"""A tournament's tables: opening them, taking their scores, closing and unsealing them."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.outbox import Outbox
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.store.tables.codec import Unreadable
from blackbeard_server.store.tournaments.tournaments import TournamentStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.table import seating
from blackbeard_server.table.clock import pause_or_resume
from blackbeard_server.table.erasure import DELETED_NAME
from blackbeard_server.table.opening import bot_seat
from blackbeard_server.table.play import begin, end
from blackbeard_server.table.presence import time_absences
from blackbeard_server.table.state import Change, Command, Fixture, LobbyTerms, Player, Seat, Table
from blackbeard_server.tournaments import sheets
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.sheets import Sheet
from blackbeard_server.tournaments.state import Entry, Tournament, seed_of_game

_BOT_LEVEL = "normal"
"""It leaves nothing to chance, so it answers the same cards with the same cards."""


class TournamentTables:
    """Any node may repeat each of these, and two may at once."""

    def __init__(
        self,
        store: TournamentStore,
        tables: LiveTables,
        outbox: Outbox,
        profiles: Profiles,
        unended: UnendedTables,
        clock: Clock,
    ) -> None:
        self._store = store
        self._tables = tables
        self._outbox = outbox
        self._profiles = profiles
        self._unended = unended
        self._clock = clock

    async def read(self, table_id: str) -> Table | None:
        return (await self._tables.read_many([table_id]))[0]

    async def tend(self, book: Book, sheet: Sheet) -> None:
        """Opens the table if it has yet to be, and brings its sheet up to date."""
        if sheet.ended:
            return
        try:
            table = await self._tables.read(sheet.table)
        except TableNotFound:
            # One that was lost after a deal is not dealt again: its players have seen the cards.
            await (self._write_off if sheet.scores else self._open)(book, sheet)
        except Unreadable:
            await self._write_off(book, sheet)
        else:
            if sheets.progress_of(table) > 2 * len(sheet.scores):
                await self.report(table)

    async def report(self, table: Table) -> int | None:
        """How many tables have yet to end; None if the tournament takes no more results."""
        assert table.tournament is not None
        return await self._report(
            table.tournament.id, sheets.sheet_of(table), table.tournament.live
        )

    async def close(self, book: Book, sheet: Sheet) -> None:
        """Ends the table, and takes its last scores."""
        if not sheet.ended:
            if table := await self._change(sheet.table, _close):
                sheet = sheets.sheet_of(table)
            await self._write_off(book, sheet)

    async def unseal(self, table_id: str) -> None:
        if table := await self._change(table_id, _unseal):
            await self._outbox.pass_on_names(table)  # Its notices go before the tournament's.

    async def take_out(self, table_id: str, player_id: str, for_good: bool) -> None:
        """A bot plays on for them."""
        going = seating.disqualify if for_good else seating.leave
        await self._change(table_id, partial(going, player_id=player_id))
        await self._unended.drop(player_id, table_id)

    async def _open(self, book: Book, sheet: Sheet) -> None:
        profiles = await self._profiles.read_many(filter(None, sheet.players))
        seats = [
            _seat_of(profiles[player], await book.entry(player))
            if player
            else bot_seat(n, _BOT_LEVEL)
            for n, player in enumerate(sheet.players)
        ]
        table = open_table(book.tournament, sheet, tuple(seats), self._clock.now())
        for player_id in table.listed_for:
            await self._unended.add(player_id, table.id, again=True)
        await self._tables[table.id].change(lambda table, _: Change(table), opening=table)
        if book.tournament.live:  # Someone disqualified meanwhile had no table to be put out of.
            for player_id in await book.disqualified(list(profiles)):
                await self.take_out(table.id, player_id, for_good=True)
        head = await self._store.head(book.id)
        if head is None or Book(self._store, head).tournament.is_closed:
            # The closing may have passed it by. Its report then sees to the rest.
            await self._change(table.id, _close)

    async def _write_off(self, book: Book, sheet: Sheet) -> None:
        await self._report(book.id, replace(sheet, ended=True), book.tournament.live)

    async def _report(self, id: str, sheet: Sheet, live: bool) -> int | None:
        now, stored = self._clock.now(), sheets.encode(sheet)
        return await self._store.report(id, now, sheet.table, stored, awaits=live, late=False)

    async def _change(self, table_id: str, command: Command) -> Table | None:
        with suppress(TableNotFound, Unreadable):
            return await self._tables[table_id].change(command)
        return None


def open_table(tournament: Tournament, sheet: Sheet, seats: tuple[Seat, ...], now: int) -> Table:
    """It is in play from the start. A solo's is paused until its player comes."""
    terms = None
    if tournament.lobby:
        terms = LobbyTerms(tournament.lobby, "autopilot", tournament.metadata)
    waiting = Table(
        sheet.table,
        now,
        seed_of_game(tournament.seed, sheet.game),
        tournament.options,
        seats,
        since=now,
        terms=terms,
        tournament=Fixture(tournament.id, sheet.game, tournament.live, tournament.latest_end),
        listed_for=tuple(s.player.id for s in seats if s.player and s.is_person and not s.left),
    )
    return pause_or_resume(time_absences(begin(waiting, now).table, now), now)


def person_of(profile: Profile, entry: Entry) -> Player | None:
    """None if they have been erased since they entered."""
    return profile.player if profile.erased <= entry.generation else None


def _seat_of(profile: Profile, entry: Entry | None) -> Seat:
    player = person_of(profile, entry) if entry else None
    if player and entry and entry.status == "entered":
        return Seat(player, late=True)
    return Seat(player or Player(profile.id, DELETED_NAME), autopilot=True, left=True)


def _close(table: Table, now: int) -> Change:
    return end(table, now, "cancelled", "tournament")


def _unseal(table: Table, now: int) -> Change:
    closed, fixture = _close(table, now), table.tournament
    if fixture is None or not table.is_sealed:
        return closed
    unsealed = replace(closed.table, tournament=replace(fixture, unsealed_at=now))
    return closed.then(Change(unsealed))
