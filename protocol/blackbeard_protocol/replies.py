"""What the server sends on the websocket."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from blackbeard_protocol.base import OpenEnum, Outbound, open_union
from blackbeard_protocol.cards import Card
from blackbeard_protocol.errors import ErrorCode, Reason
from blackbeard_protocol.events import Event, UnknownEvent
from blackbeard_protocol.view import Player, View, You

InboxKind = Literal[
    "seated", "started", "your_turn", "rematch_offered", "removed", "ended", "invited"
]
Feature = Literal[
    "deltas",
    "sandbox",
    "find_players",
    "players",
    "inbox",
    "ratings",
    "final_places",
    "ranks",
    "sign_out_key",
    "hint",
    "hand_over",
    "lessons",
    "avatars",
    "friends",
    "stop_search",
    "archive",
    "spectators",
    "coach",
    "tournaments",
    "push",
    "sign_in",
]


if TYPE_CHECKING:
    AnyEvent = Event | UnknownEvent
else:
    AnyEvent = open_union(Event, UnknownEvent)


class Reply(Outbound):
    """The one answer to a request."""

    re: str | int | None
    """The request's `id`, or null if it had none."""


class Limits(Outbound):
    """What this server allows."""

    frame_bytes: int
    """The largest frame that it reads."""
    requests_per_second: int
    """The sustained rate for a connection. An accepted `play` does not count."""
    tables: int
    """How many unended tables a player may sit at."""
    watches: int
    """How many tables a connection may watch."""


class Welcome(Reply):
    """The reply to `hello`."""

    type: Literal["welcome"] = "welcome"
    protocol: int
    """The version in use."""
    player: Player
    """Who you are."""
    token: str
    """Store it for the next `hello`. A guest's is renewed for 90 days each time."""
    tables: list[str]
    """The ids of your unended tables."""
    features: list[Annotated[str, OpenEnum(Feature)]]
    """The optional things that this server offers."""
    limits: Limits
    """What this server allows."""
    now: int | None = None
    """The server's milliseconds since the epoch. Servers before 1.2 leave it out."""


class Pong(Reply):
    """The reply to `ping`."""

    type: Literal["pong"] = "pong"
    now: int
    """The server's milliseconds since the epoch."""


class Ok(Reply):
    """The change is stored, and an update that shows it has been sent on this connection."""

    type: Literal["ok"] = "ok"
    table: str
    """The table's id."""
    card: Card | None = Field(default=None, exclude_if=lambda card: card is None)
    """Only in the reply to `hint`: the card that a bot would play."""
    new_seat: bool | None = Field(default=None, exclude_if=lambda new: new is None)
    """Only in the reply to a request that seats you: false if the seat was yours already, as it
    is for a repeat. Servers before 1.2 leave it out."""


class Problem(Outbound):
    """Why a request was refused. It is also the body of every HTTP error."""

    code: Annotated[str, OpenEnum(ErrorCode)]
    """For programs."""
    message: str
    """For developers, in English."""
    field: str | None = None
    """The dotted path of the field at fault, if any."""
    retry_after_ms: int | None = None
    """Set exactly when the same request is worth sending again."""
    reason: Annotated[str, OpenEnum(Reason)] | None = None
    """Which of the causes under this `code` it was, for an app to translate."""
    until: int | None = None
    """With `banned`: when the ban ends, if it does."""


class Error(Problem, Reply):
    """A refusal. Nothing changed, unless `code` is `unavailable`: then the outcome is unknown."""

    type: Literal["error"] = "error"
    table: str | None = None
    """Set only when this answers no request, and tells of trouble at a watched table."""


class Update(Outbound):
    """One change to a watched table."""

    type: Literal["update"] = "update"
    table: str
    """The table's id."""
    seq: int
    """Rises by one with each change. A resync may carry any number, even a lower one."""
    now: int
    """The server's milliseconds since the epoch. Count down from `deadline - now`."""
    resync: bool
    """If true, this replaces all that the client holds, and has no events."""
    events: list[AnyEvent]
    """What happened, in order."""
    view: View
    """All that is public. With `deltas`, only the fields that changed, except in a resync."""
    you: You | None
    """Your seat and cards; null for a spectator."""


class Inbox(Outbound):
    """News of a table that this connection does not watch. It may be lost or repeated."""

    type: Literal["inbox"] = "inbox"
    table: str
    """The table's id."""
    kind: Annotated[str, OpenEnum(InboxKind)]
    """What happened. `GET /v1/me/tables` has the truth, or for `invited`, `/v1/me/invitations`."""


class UnknownMessage(Outbound, extra="allow"):
    """A message that a later server added. Ignore it."""

    type: str
    """None of the types above."""


ServerMessage = Welcome | Pong | Ok | Error | Update | Inbox

if TYPE_CHECKING:
    AnyServerMessage = ServerMessage | UnknownMessage
else:
    AnyServerMessage = open_union(ServerMessage, UnknownMessage)
