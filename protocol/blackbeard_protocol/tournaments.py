"""Tournaments, where everyone plays the same deals."""

from typing import Annotated, Any, Literal

from pydantic import Field

from blackbeard_protocol.base import Inbound, OpenEnum, Outbound
from blackbeard_protocol.cards import Card
from blackbeard_protocol.fields import WHOLE, PlayerId, SeatCount, Title
from blackbeard_protocol.lobby import LobbyPlayer, Metadata, Time, User
from blackbeard_protocol.players import EntryStatus
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_protocol.view import Options, Player

TournamentFormat = Literal["solo", "live"]
TournamentStatus = Literal["open", "playing", "ended", "cancelled"]


class TournamentRequest(Inbound):
    """Asks for a tournament. The caller is its director."""

    format: TournamentFormat
    """In a `solo`, each plays against bots when they like. In a `live` one, all play at once."""
    name: Title | None = None
    """What it is called."""
    seats: SeatCount = 4
    """How many play at each table."""
    options: OptionsRequest = OptionsRequest()
    """How its tables play. The lead always rotates, and a solo has no clock unless given one."""
    games: Annotated[int, Field(ge=1, le=10), WHOLE] = 1
    """How many games a live one has. A solo has one."""
    starts_at: Time | None = None
    """Omit it, and a solo starts now, and a live one when its director says."""
    ends_at: Time | None = None
    """Within 31 days of the start. Omit it, and a solo lasts a day."""


class LobbyTournamentRequest(TournamentRequest):
    """Asks for a tournament, with what a player may not set."""

    players: Annotated[list[User], Field(min_length=1, max_length=1000)] | None = None
    """For a lobby: the only users who may play. They are entered at once."""
    public: bool = False
    """Whether it is listed."""
    metadata: Metadata = None
    """Any JSON of up to 4096 bytes. Only the director is shown it."""


class DisqualifyRequest(Inbound):
    """Names an entrant."""

    player: PlayerId
    """Their id, as the standings give it."""


class TournamentSeat(Outbound):
    """What only one entrant sees."""

    table: str | None
    """Where they are to play now; null before a game, and once theirs is over."""


class Tournament(Outbound):
    """A tournament as it stands."""

    tournament: str
    """Its id."""
    format: Annotated[str, OpenEnum(TournamentFormat)]
    """How it is played."""
    name: str | None
    """Its director's own text, if they gave any: never treat it as markup."""
    status: Annotated[str, OpenEnum(TournamentStatus)]
    """`open` until it starts."""
    seats: int
    """How many play at each table."""
    options: Options
    """How its tables play."""
    games: int
    """How many games it has."""
    game: int
    """The game in play, or the last one. It counts from 1, and is 0 before the start."""
    starts_at: int | None
    """When it starts or started, in server milliseconds; null while that is up to its director."""
    ends_at: int | None
    """When it ends or ended; null for a live one that is to end with its last game."""
    entrants: int
    """How many are in its standings."""
    seed_hash: str
    """The SHA-256, in hex, of the secret seed that all its deals come from."""
    seed: str | None
    """Null until it has ended."""
    you: TournamentSeat | None
    """Null unless an entrant asks."""
    entry: Annotated[str, OpenEnum(EntryStatus)] | None
    """Where the player who asks stands; null if they have no entry."""
    directing: bool
    """Whether whoever asks may start, end and cancel it, and disqualify."""
    public: bool
    """Whether it is listed."""
    deals: list[int]
    """The numbers of the deals that count. Empty until it has ended."""
    created_at: int
    """When it was made, in server milliseconds."""


class LobbyTournament(Tournament):
    """A tournament, as the lobby or the operator that made it sees it."""

    metadata: Any
    """What they gave."""


class TournamentPage(Outbound):
    """One page of a list of tournaments, newest first."""

    tournaments: list[Tournament]
    """The tournaments."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""


class LobbyTournamentPage(TournamentPage):
    """One page of a lobby's tournaments, newest first."""

    tournaments: list[LobbyTournament]  # type: ignore[assignment]
    """The tournaments."""


class TournamentStanding(Outbound):
    """One line of a tournament's standings."""

    rank: int
    """From 1. Equal percents share a rank."""
    player: Player
    """Who it is."""
    percent: float
    """From 0 to 100, and not rounded: how much of the field they beat, with the same cards."""
    deals: int
    """How many deals their tables have finished."""
    points: int
    """What they took in those deals."""


class TournamentStandings(Outbound):
    """One page of a tournament's standings, best first."""

    players: list[TournamentStanding]
    """The lines."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""


class LobbyTournamentStanding(TournamentStanding):
    """A line, as the lobby that directs the tournament sees it."""

    player: LobbyPlayer
    """Who it is."""


class LobbyTournamentStandings(TournamentStandings):
    """Standings, with the lobby's own ids for its players."""

    players: list[LobbyTournamentStanding]  # type: ignore[assignment]
    """The lines."""


class DealResult(Outbound):
    """How one table played a deal."""

    table: str | None
    """Its id; null for one of the eight tables of bots alone."""
    points: list[int]
    """By seat."""
    players: list[str | None]
    """By seat, each entrant's id; null for a bot."""
    forfeits: list[int]
    """The seats of entrants who score 0, as most of their cards were played for them."""
    disqualified: list[int]
    """The seats that are left out of the field."""


class TournamentDeal(Outbound):
    """One deal of an ended tournament, with a page of the tables that finished it."""

    hands: list[list[Card]]
    """As dealt, by seat."""
    leader: int
    """The seat that led."""
    results: list[DealResult]
    """The tables of bots come first."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""
