"""What happened in a change, for animation and sound. No client needs these to be correct."""

from typing import Annotated, Literal

from blackbeard_protocol.base import OpenEnum, Outbound
from blackbeard_protocol.cards import Card
from blackbeard_protocol.fields import EmoteName
from blackbeard_protocol.view import EndReason, TakenTrick

PlayedBy = Literal["player", "bot", "timeout", "autopilot"]


class RoundStarted(Outbound):
    """The cards were dealt."""

    type: Literal["round_started"] = "round_started"
    round: int
    """Counts from 1."""
    leader: int
    """The seat that leads."""


class CardPlayed(Outbound):
    """A card went to the trick."""

    type: Literal["card_played"] = "card_played"
    seat: int
    """The seat that it came from."""
    card: Card
    """The card."""
    by: Annotated[str, OpenEnum(PlayedBy)]
    """Who chose it."""


class TrickTaken(TakenTrick):
    """A trick was completed and taken."""

    type: Literal["trick_taken"] = "trick_taken"


class RoundEnded(Outbound):
    """The hands are empty, and the round was scored."""

    type: Literal["round_ended"] = "round_ended"
    round: int
    """Counts from 1."""
    points: list[int]
    """By seat."""


class GameEnded(Outbound):
    """The table ended."""

    type: Literal["game_ended"] = "game_ended"
    reason: Annotated[str, OpenEnum(EndReason)]
    """As in `view.result`."""


class SeatChanged(Outbound):
    """Someone joined, left, connected or disconnected, or autopilot changed."""

    type: Literal["seat_changed"] = "seat_changed"
    seat: int
    """The seat to draw again."""


class Emoted(Outbound):
    """A player sent a stock phrase."""

    type: Literal["emoted"] = "emoted"
    seat: int
    """Their seat."""
    emote: Annotated[str, OpenEnum(EmoteName)]
    """The phrase."""


class RematchOffered(Outbound):
    """Someone opened the successor table."""

    type: Literal["rematch_offered"] = "rematch_offered"
    table: str
    """The successor's id."""


class UnknownEvent(Outbound, extra="allow"):
    """An event that a later server added. Ignore it."""

    type: str
    """None of the types above."""


Event = (
    RoundStarted
    | CardPlayed
    | TrickTaken
    | RoundEnded
    | GameEnded
    | SeatChanged
    | Emoted
    | RematchOffered
)
