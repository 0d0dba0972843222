"""What each asker is shown of a tournament. Only `deal` and an ended one's seed tell of a card."""

import json
from collections.abc import Sequence

from msgspec.structs import asdict

from blackbeard_protocol import tournaments as wire
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.lobby import LobbyPlayer
from blackbeard_protocol.view import Options
from blackbeard_server.game.dealer import hash_seed
from blackbeard_server.players.projection import named
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.support.clock import Clock
from blackbeard_server.tournaments import deals, sheets
from blackbeard_server.tournaments.book import AT_ONCE, Book
from blackbeard_server.tournaments.lines import Line, following
from blackbeard_server.tournaments.ranking import house_of
from blackbeard_server.tournaments.state import Asker, Entry
from blackbeard_server.tournaments.tables import TournamentTables

_HIDDEN_NAME = "Hidden player"


class Showing:
    def __init__(self, tables: TournamentTables, profiles: Profiles, clock: Clock) -> None:
        self._clock = clock
        self._tables = tables
        self._profiles = profiles

    async def tournament(self, book: Book, asker: Asker) -> wire.Tournament:
        tournament, entry = book.tournament, await self.entry(book, asker)
        ended, directing = tournament.status == "ended", tournament.is_directed_by(asker)
        shown = wire.Tournament(
            tournament=tournament.id,
            format="live" if tournament.live else "solo",
            name=tournament.name,
            status=tournament.status,
            seats=tournament.seats,
            options=Options(**asdict(tournament.options)),
            games=tournament.games,
            game=tournament.game,
            starts_at=tournament.starts_at,
            ends_at=tournament.ends_at,
            entrants=book.head.entrants,
            seed_hash=hash_seed(tournament.seed),
            seed=tournament.seed if ended else None,
            you=await self._seat(book, entry) if entry and entry.is_ranked else None,
            entry=status_of(entry),
            directing=directing,
            public=tournament.public,
            deals=list(tournament.deals or ()) if ended else [],
            created_at=tournament.created_at,
        )
        if directing and (asker.lobby or not (tournament.lobby or tournament.director)):
            return wire.LobbyTournament(**dict(shown), metadata=json.loads(tournament.metadata))
        return shown

    async def entry(self, book: Book, asker: Asker) -> Entry | None:
        """Not one from before an erasure, which a lobby's user can come back from."""
        entry = await book.entry(asker.player.id) if asker.player else None
        return entry if entry and entry.generation >= asker.erased else None

    async def standings(
        self, book: Book, asker: Asker, after: str, most: int, around: str | None
    ) -> wire.TournamentStandings:
        source, start = book.source, following(after)
        if around and (own := await source.line_of(book.id, around)):
            ahead = await source.lines(book.id, own.decode(), most // 2, backwards=True)
            start = (ahead[-1] if ahead else own).decode()
        found = await source.lines(book.id, start, most + 1)
        lines = [Line.decode(line) for line in found[:most]]
        profiles = await self._profiles.read_many(line.player for line in lines)
        keyed = asker.lobby is not None and asker.lobby.id == book.tournament.lobby
        if not (keyed or asker.operator):
            now = self._clock.now()
            profiles = {id: _public(profile, now) for id, profile in profiles.items()}
        page = wire.LobbyTournamentStandings if keyed else wire.TournamentStandings
        return page.model_validate(
            {
                "players": [_standing(line, profiles[line.player]) for line in lines],
                "next": lines[-1].cursor if len(found) > most else None,
            }
        )

    async def deal(self, book: Book, number: int, after: int, most: int) -> wire.TournamentDeal:
        """`after` counts the tables of bots, and then the sheets of the deal's game."""
        tournament = book.tournament
        if tournament.status != "ended":
            message = "A tournament's deals are sealed until it has ended."
            raise Refusal("forbidden", message, reason="sealed")
        if number not in (tournament.deals or ()):
            raise Refusal("not_found", f"Deal {number} is not among its `deals`.", "deal")
        rounds, bots = tournament.options.rounds, [None] * tournament.seats
        house = await house_of(book, number)
        results = [
            wire.DealResult(table=None, points=points, players=bots, forfeits=[], disqualified=[])
            for points in house[after : after + most]
        ]
        numbers = book.sheets_of_game((number - 1) // rounds + 1)
        read = after + len(results)
        if len(results) < most:
            some = numbers[read - len(house) :][: min(most - len(results), AT_ONCE)]
            async for found in book.sheets(some):
                results += await _results(book, found, number)
            read += len(some)
        hands, leader = deals.deal_of(tournament.seed, tournament.seats, rounds, number)
        return wire.TournamentDeal(
            hands=[list(hand) for hand in hands],
            leader=leader,
            results=results,
            next=str(read) if read < len(house) + len(numbers) else None,
        )

    async def _seat(self, book: Book, entry: Entry) -> wire.TournamentSeat:
        playing = entry.status == "entered" and not book.tournament.is_closed
        table_id = await book.table_of(entry.player) if playing else None
        table = await self._tables.read(table_id) if table_id else None
        return wire.TournamentSeat(table=table_id if table and table.status != "ended" else None)


def status_of(entry: Entry | None) -> str | None:
    return entry.status if entry and entry.status != "out" else None


def _public(profile: Profile, now: int) -> Profile:
    """A ban may be for the name. The line has to stay, or the standings could not be checked."""
    if profile.name is None or profile.banned_until <= now:
        return profile
    return Profile(profile.id, name=_HIDDEN_NAME, erased=profile.erased)


def _standing(line: Line, profile: Profile) -> dict[str, object]:
    if profile.erased > line.generation:
        profile = Profile(profile.id)
    player = LobbyPlayer(**dict(named(profile)), external_id=profile.external_id)
    return line._asdict() | {"player": dict(player)}  # The public's model drops the outside id.


async def _results(book: Book, found: Sequence[sheets.Sheet], deal: int) -> list[wire.DealResult]:
    disqualified = await book.disqualified([p for sheet in found for p in sheet.players if p])
    return [
        wire.DealResult(table=sheet.table, **result._asdict())
        for sheet in found
        for result in sheet.results(book.tournament.options.rounds, disqualified)
        if result.deal == deal
    ]
