"""What a client may send on the websocket."""

from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.fields import (
    WHOLE,
    Avatar,
    BotLevel,
    CardCode,
    EmoteName,
    Entropy,
    JokerThenPirate,
    Name,
    NextLeader,
    PlayerId,
    RequestId,
    SeatCount,
    SeatNumber,
    TableId,
)

Preset = Literal[
    "joker_lead", "two_jokers", "cannon_fire_tie", "forced_blackbeard", "tied_game", "follow_nation"
]


class OptionsRequest(Inbound):
    """How a new table is to play. Each option has a default."""

    rounds: Annotated[int, Field(ge=1, le=12), WHOLE] = 6
    """Rounds in the game."""
    turn_seconds: Annotated[int, Field(ge=0, le=259_200), WHOLE] = 30
    """Time for each card, or 0 for no clock."""
    bot_delay_ms: Annotated[int, Field(ge=0, le=5000), WHOLE] = 800
    """How long a bot waits before it plays, whether or not it has a choice."""
    joker_then_pirate: JokerThenPirate = "cannon_fire"
    """What a Pirate after a Joker lead starts: Cannon Fire, or a trick of Pirates to follow."""
    public: bool = False
    """Whether the table is listed."""
    next_leader: NextLeader = "blackbeard"
    """Who leads the next round: whoever took Blackbeard, or the seat after this one's leader."""
    spectators: bool = True
    """Whether anyone but its seats, its lobby and the operator may see it while it is in play."""


class Request(Inbound):
    """Each request gets exactly one reply."""

    id: RequestId | None = None
    """Echoed as the reply's `re`."""


class TableRequest(Request):
    """A request about one table."""

    table: TableId
    """The table's id, which is also its invitation code. Case, spaces and dashes do not matter."""


class Hello(Request):
    """Says who is connecting. It comes first, and the reply is `welcome`."""

    type: Literal["hello"] = "hello"
    protocol: Annotated[int, WHOLE]
    """The protocol version that the client speaks: 1."""
    name: Name | None = None
    """Names a new guest, or renames a returning one."""
    avatar: Avatar | None = None
    """A guest's picture, which is set as the name is. The server gives the number no meaning."""
    token: str | None = None
    """From an earlier `welcome`, or from a lobby. Without one, a new guest is made."""
    deltas: bool = False
    """Send only the fields of `view` that changed, except in a resync."""
    inbox: bool = False
    """Send an `inbox` message when something happens at an unwatched table of the player's."""
    client: str | None = Field(default=None, max_length=128)
    """The app and its version, as `ios/1.4.0`. One that is too old gets `upgrade_required`."""


class Ping(Request):
    """Tests the link. It is allowed before `hello`, and the reply is `pong`."""

    type: Literal["ping"] = "ping"


class CreateTable(Request):
    """Opens a table, seats its creator at 0 as host, and watches it."""

    type: Literal["create_table"] = "create_table"
    seats: SeatCount
    """How many play."""
    options: OptionsRequest = OptionsRequest()
    """How the table plays."""
    bots: list[BotLevel] = Field(default=[], max_length=5)
    """Bots for the last seats."""
    key: str | None = Field(default=None, min_length=1, max_length=256)
    """Makes the request safe to repeat: the same player and key give the same table."""
    entropy: Entropy | None = None
    """Any random text. It is mixed into every deal."""
    seed: str | None = Field(default=None, min_length=1, max_length=256)
    """Sandbox only: the seed to deal from. Entropy is then ignored."""
    deals: list[list[list[CardCode]]] | None = Field(default=None, max_length=12)
    """Sandbox only: the hands of the first rounds, by round and then by seat."""
    leader: SeatNumber | None = None
    """Sandbox only: the seat that leads round 1."""
    preset: Preset | None = None
    """Starts with seat 0 to play in that case. Needs the sandbox, or a private game of bots."""

    @field_validator("bots")
    @classmethod
    def _leave_a_seat(cls, bots: list[BotLevel], info: ValidationInfo) -> list[BotLevel]:
        seats = info.data.get("seats")
        if seats is not None and len(bots) >= seats:
            raise ValueError(f"a table of {seats} has room for you and {seats - 1} bots")
        return bots


class JoinTable(TableRequest):
    """Takes a seat and watches. A player who is already seated only watches."""

    type: Literal["join_table"] = "join_table"
    seat: SeatNumber | None = None
    """The seat to take; otherwise the lowest free one."""
    entropy: Entropy | None = None
    """Any random text. It is mixed into every deal."""


class QuickMatch(Request):
    """Joins and watches a table of strangers. Bots complete it 15 s after it opened."""

    type: Literal["quick_match"] = "quick_match"
    seats: SeatCount = 4
    """How many play."""
    entropy: Entropy | None = None
    """Any random text. It is mixed into every deal."""


class FindPlayers(TableRequest):
    """Offers a waiting table's empty seats to quick match, and to bots 15 s later. Host only."""

    type: Literal["find_players"] = "find_players"
    on: bool = True
    """False stops the search. Whoever has sat down meanwhile stays."""


class Invite(TableRequest):
    """Asks a friend or a recent player to a waiting table at which the sender sits."""

    type: Literal["invite"] = "invite"
    player: PlayerId
    """That player's id."""


class Start(TableRequest):
    """Gives the empty seats to bots and starts the game. Host only."""

    type: Literal["start"] = "start"
    level: BotLevel = "normal"
    """How well those bots play."""


class RemovePlayer(TableRequest):
    """Frees another player's seat before the start, for good. Host only."""

    type: Literal["remove_player"] = "remove_player"
    player: str = Field(min_length=1, max_length=64)
    """That player's id."""


class LeaveTable(TableRequest):
    """Frees the seat before the start, or hands it to autopilot in play; then stops watching."""

    type: Literal["leave_table"] = "leave_table"


class Watch(TableRequest):
    """Starts the table's updates with a resync. Without a seat, the player is a spectator."""

    type: Literal["watch"] = "watch"


class Unwatch(TableRequest):
    """Stops the table's updates on this connection. The seat is kept."""

    type: Literal["unwatch"] = "unwatch"


class Play(TableRequest):
    """Plays a card. Sent again, however much later, it gets `ok` and does nothing."""

    type: Literal["play"] = "play"
    turn: Annotated[int, Field(ge=0), WHOLE]
    """Quotes `view.turn.number`."""
    card: CardCode
    """One of `you.legal`."""


class Hint(TableRequest):
    """Asks what a bot would play now. Only at an unrated table whose other seats are all bots."""

    type: Literal["hint"] = "hint"


class Autopilot(TableRequest):
    """Hands the seat to a bot, or takes it back."""

    type: Literal["autopilot"] = "autopilot"
    seat: SeatNumber | None = None
    """For the host: the seat of a person who has been disconnected for two minutes."""
    on: bool | None = Field(default=None, validate_default=True)
    """True to hand it over. It is required, unless `seat` is given."""

    @field_validator("on")
    @classmethod
    def _required_for_own_seat(cls, on: bool | None, info: ValidationInfo) -> bool | None:
        if on is None and info.data.get("seat") is None:
            raise ValueError("is required, unless `seat` is given")
        return on


class Emote(TableRequest):
    """Shows the table a stock phrase, which each client translates."""

    type: Literal["emote"] = "emote"
    emote: EmoteName
    """The phrase."""


class Rematch(TableRequest):
    """Joins and watches an ended table's successor. The first to ask is its host."""

    type: Literal["rematch"] = "rematch"
    entropy: Entropy | None = None
    """Any random text. It is mixed into every deal."""


ClientMessage = (
    Hello
    | Ping
    | CreateTable
    | JoinTable
    | QuickMatch
    | Start
    | RemovePlayer
    | LeaveTable
    | Watch
    | Unwatch
    | Play
    | Autopilot
    | Emote
    | Rematch
    | FindPlayers
    | Hint
    | Invite
)

REQUESTS: dict[str, type[ClientMessage]] = {
    model.model_fields["type"].default: model for model in get_args(ClientMessage)
}
"""Each request's model, by its `type`."""
