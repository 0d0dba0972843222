"""What a lobby is told, in its feed and at its webhook."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import WithJsonSchema

from blackbeard_protocol.base import OpenEnum, Outbound, open_union
from blackbeard_protocol.lobby import LobbyPlayer, Sitter
from blackbeard_protocol.players import ReportReason
from blackbeard_protocol.tournaments import TournamentStatus
from blackbeard_protocol.view import Result

# Not plain `None`: openapi-fetch drops a field whose only type is null.
_NoTable = str | None


class BaseNotice(Outbound):
    """What every notice has."""

    id: str
    """The same in the feed and in every webhook attempt, for removing duplicates."""
    table: str
    """The table's id."""
    metadata: Any
    """What the lobby gave when it opened the table."""
    at: int | None = None
    """When it happened, in server milliseconds; null if the release that stored it kept no time."""
    tournament: str | None = None
    """The id of the tournament that the table belongs to, if any."""


class TableStarted(BaseNotice):
    """The first cards were dealt."""

    type: Literal["table_started"] = "table_started"
    seats: list[Sitter]
    """Who sits where."""


class TurnWaiting(BaseNotice):
    """The person to move is disconnected. It comes once a turn at most."""

    type: Literal["turn_waiting"] = "turn_waiting"
    seat: int
    """The seat to play."""
    player: LobbyPlayer
    """Whom to call back."""
    turn: int
    """As `view.turn.number`."""
    deadline: int | None
    """When a bot plays instead, in server milliseconds; null with no clock, or while paused."""


class Attendance(Sitter):
    """How much of the game one seat's player was there for."""

    no_show: bool
    """True for a user who never came."""
    bot_cards: int
    """How many of this seat's cards a bot chose: on a timeout, on autopilot or in its own seat."""
    left: bool = False
    """As in the view: they left in play and did not come back. A dropped link is not leaving."""


class TableEnded(BaseNotice):
    """The table ended. Each table gives exactly one, however it ends."""

    type: Literal["table_ended"] = "table_ended"
    result: Result
    """How it ended."""
    totals: list[int]
    """The sum of `scores`, by seat. The lowest wins."""
    scores: list[list[int]]
    """A row for each finished round, with its points by seat."""
    seats: list[Attendance]
    """Who sat where."""


class TableVoided(BaseNotice):
    """An ended game was made void. It has left ratings, statistics and seasons."""

    type: Literal["table_voided"] = "table_voided"


class TournamentEnded(Outbound):
    """A tournament that the lobby directs is over. It follows all its tables' notices."""

    type: Literal["tournament_ended"] = "tournament_ended"
    id: str
    """The same in the feed and in every webhook attempt, for removing duplicates."""
    table: _NoTable = None
    """Always null."""
    metadata: Any
    """What the lobby gave when it made the tournament."""
    at: int
    """When it happened, in server milliseconds."""
    tournament: str
    """Its id."""
    status: Annotated[str, OpenEnum(TournamentStatus)]
    """`ended` or `cancelled`."""


class UserNotice(Outbound):
    """What every notice about a user has. Only a lobby with `--user-notices` gets these."""

    id: str
    """The same in the feed and in every webhook attempt, for removing duplicates."""
    metadata: Any = None
    """Always null."""
    at: int
    """When it happened, in server milliseconds."""


class ErasedPlayer(Outbound):
    """All that is left of a player."""

    id: str
    """As the lobby was given it with their token or seat."""


class UserErased(UserNotice):
    """One of the lobby's users was erased: by themselves, the operator or the lobby."""

    type: Literal["user_erased"] = "user_erased"
    table: _NoTable = None
    """Always null."""
    player: ErasedPlayer
    """Who it was."""


class UserReported(UserNotice):
    """A player reported one of the lobby's users."""

    type: Literal["user_reported"] = "user_reported"
    table: str
    """The table that the report names."""
    player: LobbyPlayer
    """Whom it is about."""
    reason: Annotated[str, OpenEnum(ReportReason)]
    """What was wrong."""


Notice = (
    TableStarted
    | TurnWaiting
    | TableEnded
    | TableVoided
    | TournamentEnded
    | UserErased
    | UserReported
)

_TYPES = [notice.model_fields["type"].default for notice in get_args(Notice)]


class UnknownNotice(Outbound, extra="allow"):
    """A notice that a later server added. Ignore it."""

    id: str
    """For removing duplicates."""
    type: Annotated[str, WithJsonSchema({"type": "string", "not": {"enum": _TYPES}})]
    """None of the types above."""


if TYPE_CHECKING:
    AnyNotice = Notice | UnknownNotice
else:
    AnyNotice = open_union(Notice, UnknownNotice)


class FeedPage(Outbound):
    """The next notices of a lobby's feed."""

    items: list[AnyNotice]
    """In order. Empty once the lobby has caught up."""
    next: str
    """Store it, and pass it as `after`."""
