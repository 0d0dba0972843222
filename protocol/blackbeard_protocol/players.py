"""A player's own routes, and the public ones about players."""

from typing import Annotated, Literal

from pydantic import Field

from blackbeard_protocol.base import Inbound, OpenEnum, Outbound
from blackbeard_protocol.fields import PlayerId, TableId
from blackbeard_protocol.friends import FriendList, Invitation
from blackbeard_protocol.reaching import ExportedDevice
from blackbeard_protocol.record import RecordedSeat
from blackbeard_protocol.view import Options, Player, Result, Status, Waiting

ReportReason = Literal["name", "stalling", "cheating"]
EntryStatus = Literal["entered", "withdrawn", "disqualified"]


class Stats(Outbound):
    """Sums over a player's finished games, but for rigged ones."""

    games: int
    """Games that were played to the last round."""
    wins: int
    """Those with first place, shared or not, whoever played the cards."""
    final_wins: int = 0
    """Those with first place in `final_places`, and no forfeit. Show this one."""
    rounds: int
    """The rounds of those games."""
    points: int
    """The points taken in them. Fewer is better."""
    points_per_round: float | None
    """To two decimals; null before the first game."""
    clean_rounds: int
    """Rounds without a point."""
    blackbeards: int
    """How often they took Blackbeard."""


class Rating(Outbound):
    """A player's strength, from their rated games."""

    value: int
    """Starts near 1500. Higher is stronger."""
    games: int
    """How many rated games it rests on."""
    provisional: bool
    """True, and off the leaderboard, before the tenth game."""


class Profile(Outbound):
    """What anyone may know of a player."""

    player: Player
    """Who it is."""
    stats: Stats
    """How they have played."""
    rating: Rating | None
    """Null before the first rated game."""
    rank: int | None = None
    """Their place on their leaderboard; null while they are off it."""


class OwnProfile(Profile):
    """A profile, as its own player sees it."""

    guest: bool
    """False for a lobby's user, who has no recovery code."""
    has_recovery_code: bool
    """Whether one has been made."""
    sign_ins: list[str] = Field(default=[])
    """The names of the providers that are linked to them."""


class OwnTable(Outbound):
    """One of a player's tables."""

    table: str
    """Its id."""
    status: Annotated[str, OpenEnum(Status)]
    """Where it is in its life."""
    seat: int
    """The player's own seat."""
    seats: list[RecordedSeat]
    """Who sits where."""
    your_turn: bool
    """Whether the table waits for this player's card."""
    to_play: int | None
    """As `view.turn.seat`; null unless playing."""
    round: int
    """As `view.round`."""
    deadline: int | None
    """As `view.turn.deadline`, whoever is to play."""
    totals: list[int]
    """The points of the finished rounds, by seat."""
    result: Result | None
    """Set once it has ended."""
    rating_change: int | None = None
    """What it did to the player's rating: not quite as in `result`, if games overlapped."""
    created_at: int | None
    """When it opened, in server milliseconds."""
    started_at: int | None
    """When it started; null if it has not, or no time was kept."""
    ended_at: int | None
    """When it ended; null likewise."""
    options: Options | None = None
    """How it plays; null if it ended under a release that did not keep them."""
    lesson: str | None = None
    """As `view.lesson`, until it has ended."""
    waiting: Waiting | None = None
    """As `view.waiting`."""
    voided: bool = False
    """The game was made void, and what it did to ratings and statistics was taken back."""
    tournament: str | None = None
    """The id of the tournament that it belongs to, if any."""


class OwnTablePage(Outbound):
    """One page of a player's tables, newest first: by `ended_at`, or else by `created_at`."""

    tables: list[OwnTable]
    """The tables."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""


class RecoveryCode(Outbound):
    """The way back to a guest from any device. It is shown only this once."""

    code: str
    """Letters and digits, in groups."""


class RecoverRequest(Inbound):
    """Asks for the guest that a recovery code belongs to."""

    code: str = Field(min_length=1, max_length=256)
    """Letter case, spaces and dashes do not matter."""


class NewToken(Outbound):
    """A token, and whose it is."""

    token: str
    """Store it in place of the last one."""
    player: Player
    """Whose it is."""


class BlockList(Outbound):
    """Those whom a player has blocked."""

    players: list[Player]
    """In no particular order."""


class ReportRequest(Inbound):
    """Tells the operator of another player at one of the reporter's tables."""

    player: PlayerId
    """The other player's id."""
    table: TableId
    """The table's id."""
    reason: ReportReason
    """What is wrong."""


class Report(Outbound):
    """A report that the operator has."""

    player: Player
    """Whom it is about."""
    table: str
    """The table's id."""
    reason: Annotated[str, OpenEnum(ReportReason)]
    """What was wrong."""
    at: int
    """When it was made, in server milliseconds."""


class ExportedTournament(Outbound):
    """A player's part in a tournament. How they played is in their tables."""

    tournament: str
    """Its id."""
    name: str | None
    """What its director called it."""
    entry: Annotated[str, OpenEnum(EntryStatus)] | None
    """Where they stand; null if they have no entry."""
    directing: bool
    """Whether they made it."""


class OwnSeason(Outbound):
    """A player's line in one month's standings."""

    season: str
    """The month in UTC, like `2027-01`."""
    score: int
    """The people whom they ended ahead of, less those who ended ahead of them."""
    games: int
    """Their rated games of that month."""


class Export(OwnProfile):
    """All that is stored about a player."""

    external_id: str | None
    """Their lobby's id for them; null for a guest."""
    created_at: int | None
    """When something was first stored, in server milliseconds; null if nothing is."""
    sign_outs: int
    """How often all their tokens were made void."""
    rating_deviation: float | None
    """How unsure the rating is, in its own points."""
    tables: list[OwnTable]
    """Every listed table, newest first."""
    left_tables: list[str]
    """The ids of the newest 20 games that they left in play, within 15 days."""
    blocks: list[Player]
    """Those whom they have blocked."""
    devices: list[ExportedDevice] = Field(default=[])
    """Where their pushes go."""
    tournaments: list[ExportedTournament] = Field(default=[])
    """Those that they have entered or made."""
    reports: list[Report]
    """The reports that they have made."""
    friends: FriendList | None = None
    """Their friends, and the open requests."""
    invitations: list[Invitation] = []  # noqa: RUF012
    """Those that they can still take."""
    seasons: list[OwnSeason] = []  # noqa: RUF012
    """Their seasons in the archive, newest first."""
    past_names: list[str] = []  # noqa: RUF012
    """The names that they have in archived games."""


class Standing(Outbound):
    """One line of a leaderboard."""

    rank: int
    """From 1. Equal ratings share a rank."""
    player: Player
    """Who it is."""
    rating: Rating
    """What ranks them."""


class Leaderboard(Outbound):
    """One page of a leaderboard, best first."""

    players: list[Standing]
    """The lines."""
    next: str | None
    """Pass it as `after` for the next page; null on the last."""
