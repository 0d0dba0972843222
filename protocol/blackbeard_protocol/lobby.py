"""What a lobby sends over HTTP, and what it gets back."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    StringConstraints,
    TypeAdapter,
    WithJsonSchema,
    model_validator,
)

from blackbeard_protocol.base import Inbound, OpenEnum, Outbound
from blackbeard_protocol.fields import WHOLE, Avatar, BotLevel, Name
from blackbeard_protocol.players import Leaderboard, Standing
from blackbeard_protocol.record import Record, RecordedSeat
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_protocol.view import Player, Seat, TablePage, TableSnapshot, View

NoShow = Literal["autopilot", "cancel"]
WhenDeserted = Literal["pause", "play_on"]

_DAY = 24 * 3600
_METADATA_BYTES = 4096
_METADATA_DEPTH = 32
_URL_LENGTH = 1024
_WEB_ADDRESS = TypeAdapter(HttpUrl)


def _integer_as_text(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)  # Above that, it may have been rounded to another user's id.
    return str(value) if type(value) is int else value


def _depth(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _metadata(value: Any) -> Any:
    # Notices nest it further, and must stay within what any JSON parser reads.
    if _depth(value) > _METADATA_DEPTH:
        raise ValueError(f"may be nested {_METADATA_DEPTH} deep at most")
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError):
        raise ValueError("must be plain JSON, with finite numbers") from None
    if (size := len(text.encode())) > _METADATA_BYTES:
        raise ValueError(f"may be {_METADATA_BYTES} bytes of compact JSON at most, and is {size}")
    return value


def _web_address(text: str) -> str:
    """As a browser would read it, so that no other scheme can hide in it."""
    try:
        url = str(_WEB_ADDRESS.validate_python(text))
    except ValueError:
        raise ValueError("must be an http or https address, like https://host/path") from None
    if len(url) > _URL_LENGTH:
        raise ValueError(f"may have {_URL_LENGTH} characters at most, and has {len(url)}")
    return url


def _in_milliseconds(time: int) -> int:
    # In seconds, any time of our day would be read as 1970.
    if not 10**12 <= time < 10**14:
        raise ValueError("must be in milliseconds since the epoch, like 1800000000000")
    return time


Time = Annotated[int, WHOLE, AfterValidator(_in_milliseconds)]
Metadata = Annotated[Any, AfterValidator(_metadata)]
ExternalId = Annotated[
    str,
    StringConstraints(min_length=1, max_length=256),
    BeforeValidator(_integer_as_text),
    WithJsonSchema({"type": "string", "minLength": 1, "maxLength": 256}),
]
_TokenSeconds = Annotated[int, Field(ge=1, le=90 * _DAY), WHOLE]


class User(Inbound):
    """One of the lobby's own users."""

    id: ExternalId
    """The lobby's id for them, which no other player sees. An integer is read as its digits."""
    name: Name
    """What other players see."""
    avatar: Avatar | None = Field(default=None, exclude_if=lambda avatar: avatar is None)
    """Their picture, which is set as the name is. The server gives the number no meaning."""


class TokenRequest(Inbound):
    """Asks for a token with which a user can say `hello`."""

    player: User
    """Whose token it is."""
    token_seconds: _TokenSeconds = _DAY
    """How long the token lasts."""
    adopt: Annotated[str, StringConstraints(max_length=4096)] | None = None
    """A guest's token. A user who has never played becomes that player."""


class UserRequest(Inbound):
    """Names one of the lobby's own users."""

    id: ExternalId
    """The lobby's id for them."""


class BanRequest(UserRequest):
    """Asks for a ban on one of the lobby's own users."""

    until: Time | None = None
    """When it ends, in milliseconds since the epoch. Omit it for no end."""


class SeatRequest(Inbound):
    """One seat: give `player` or `bot`."""

    player: User | None = None
    """The user that the seat is kept for."""
    bot: BotLevel | None = None
    """The level of the bot that takes it."""

    @model_validator(mode="after")
    def _one_sitter(self) -> Self:
        if (self.player is None) == (self.bot is None):
            raise ValueError("must have either `player` or `bot`")
        return self


class LobbyTableRequest(Inbound):
    """Asks for a table with reserved seats."""

    seats: list[SeatRequest] = Field(min_length=3, max_length=6)
    """In playing order. At least one is a player's, and no player has two."""
    options: OptionsRequest = OptionsRequest()
    """How the table plays."""
    join_seconds: Annotated[int, Field(ge=1, le=7 * _DAY), WHOLE] = 60
    """How long the players have to send `join_table`."""
    no_show: NoShow = "autopilot"
    """What happens if some do not. If none does, the table is cancelled."""
    metadata: Metadata = None
    """Any JSON of up to 4096 bytes. It comes back in every notice, and only to the lobby."""
    token_seconds: _TokenSeconds = _DAY
    """How long the seats' tokens last, after `join_seconds` have run."""
    rated: bool = False
    """Whether the game counts for its users' ratings."""
    not_before: Time | None = None
    """The table starts no earlier, in milliseconds since the epoch. `join_seconds` runs from it."""
    when_deserted: WhenDeserted = "pause"
    """With nobody left playing, the table pauses, or with `play_on` bots finish the game."""
    return_url: Annotated[str, AfterValidator(_web_address)] | None = None
    """An http or https address, where every way out of the web client leads. It is public."""


class LobbyPlayer(Player):
    """A player, as their own lobby sees them."""

    external_id: str | None
    """The id that the lobby supplied; null for a bot, another's player or an erased one."""


class IssuedToken(Outbound):
    """A lobby's user, as a player here."""

    token: str
    """For `hello`."""
    player: LobbyPlayer
    """The same user is always the same player."""


class UserStatus(Outbound):
    """Whether one of the lobby's users may play."""

    id: str
    """The lobby's id for them."""
    banned: bool
    """Whether they are refused tokens and seats."""
    until: int | None
    """When the ban ends, in server milliseconds; null if it has no end, or there is none."""


class ReservedSeat(IssuedToken):
    """A seat that is kept for a user. Give them its token or its link, and nobody else."""

    url: str
    """Opens the web client at the table, as this player."""


class BotSeat(Outbound):
    """A seat that a bot has taken."""

    bot: Annotated[str, OpenEnum(BotLevel)]
    """Its level."""


class Reservation(Outbound):
    """A lobby's new table."""

    table: str
    """Its id."""
    seats: list[ReservedSeat | BotSeat]
    """In the order asked for."""

    @property
    def reserved(self) -> list[ReservedSeat]:
        """The users' seats, without the bots'."""
        return [seat for seat in self.seats if isinstance(seat, ReservedSeat)]


class LobbySeat(Seat):
    """A place at a lobby's table."""

    player: LobbyPlayer
    """Who sits here."""


class LobbyView(View):
    """The public view, with the lobby's own ids for its players."""

    seats: list[LobbySeat]  # type: ignore[assignment]
    """In playing order."""


class LobbyTable(TableSnapshot):
    """A table, as the lobby that opened it sees it."""

    view: LobbyView
    """It shows no hand."""
    metadata: Any
    """What the lobby gave when it opened the table."""


class LobbyTablePage(TablePage):
    """One page of a lobby's tables, oldest first."""

    tables: list[LobbyTable]  # type: ignore[assignment]
    """The tables."""


class Sitter(RecordedSeat):
    """Who has one seat at a lobby's table."""

    player: LobbyPlayer
    """The user or the bot."""


class LobbyRecord(Record):
    """A whole game, with the lobby's own ids for its players."""

    seats: list[Sitter]  # type: ignore[assignment]
    """Who sat where."""


class RankedUser(Player):
    """A player on their own lobby's leaderboard."""

    external_id: str | None = None
    """The id that the lobby supplied; null from a server before 1.2."""


class LobbyStanding(Standing):
    """One line of a lobby's leaderboard."""

    player: RankedUser
    """Who it is."""


class LobbyLeaderboard(Leaderboard):
    """One page of a lobby's leaderboard, with its own ids for its users."""

    players: list[LobbyStanding]  # type: ignore[assignment]
    """The lines."""
