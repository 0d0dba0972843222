"""All that happened at an ended table, with the secrets that prove its deals."""

from typing import Annotated

from blackbeard_protocol.base import OpenEnum, Outbound
from blackbeard_protocol.cards import Card
from blackbeard_protocol.events import PlayedBy
from blackbeard_protocol.fields import BotLevel
from blackbeard_protocol.view import Options, Player, Result, TakenTrick, Times


class RecordedSeat(Outbound):
    """Who sat in one seat."""

    player: Player | None
    """Null if the table was cancelled with this seat empty."""
    bot: Annotated[str, OpenEnum(BotLevel)] | None
    """The bot's level; null for a person."""


class RecordedPlay(Outbound):
    """One card."""

    seat: int
    """The seat that it came from."""
    card: Card
    """The card."""
    by: Annotated[str, OpenEnum(PlayedBy)]
    """Who chose it."""
    at: int | None = None
    """When, in server milliseconds; null if the release that stored it kept no time."""


class RecordedRound(Outbound):
    """One round. The last may be unfinished, unless the game was finished."""

    hands: list[list[Card]]
    """As dealt, by seat."""
    plays: list[RecordedPlay]
    """In the order played."""
    tricks: list[TakenTrick]
    """The finished tricks, so that a replay needs no rules."""


class Record(Times):
    """A whole game."""

    table: str
    """The table's id."""
    options: Options
    """How it played."""
    seats: list[RecordedSeat]
    """Who sat where."""
    seed: str
    """The secret that the deals came from."""
    seed_hash: str
    """What the view showed from the table's creation."""
    entropy: list[str]
    """What each seat mixed into the deals; empty for a seat that sent none."""
    rigged: bool
    """True at a table whose cards were chosen."""
    rounds: list[RecordedRound]
    """Every round that was dealt."""
    scores: list[list[int]]
    """A row for each finished round, with its points by seat."""
    totals: list[int]
    """The sum of `scores`, by seat."""
    result: Result
    """How it ended."""
