"""Takes one seat's part of a round from a table, or from a record."""

from collections.abc import Sequence

from blackbeard_protocol.cards import DECK, Card
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.record import Record, RecordedPlay
from blackbeard_server.coach.choices import SeatsRound
from blackbeard_server.game.dealer import sort_hand
from blackbeard_server.table import history
from blackbeard_server.table.state import Table


def round_at(table: Table, seat: int, number: int) -> SeatsRound:
    """Refuses unless the game was finished."""
    table.require_status("ended", "review it yet")
    if table.end_reason != "finished":
        message = f"Only a finished game has a review, and this one was {table.end_reason}."
        raise Refusal("wrong_status", message)
    if number > table.options.rounds:
        message = f"`round`: this game has rounds 1 to {table.options.rounds}."
        raise Refusal("invalid_request", message, "round")
    turns = range((number - 1) * len(DECK), number * len(DECK))
    plays = [play for turn in turns if (play := history.play_at(table.history, turn))]
    hand = [play.card for play in plays if play.seat == seat]
    return _round(number, len(table.seats), table.options.joker_then_pirate, hand, plays, "player")


def rounds_in(record: Record, seat: int) -> list[SeatsRound]:
    """A bot's seat is judged on the bot's cards. The last round may be unfinished."""
    seats, ruling = len(record.seats), record.options.joker_then_pirate
    chooser = "bot" if record.seats[seat].bot else "player"
    return [
        _round(number, seats, ruling, played.hands[seat], played.plays, chooser)
        for number, played in enumerate(record.rounds, 1)
        if played.plays
    ]


def _round(
    number: int,
    seats: int,
    ruling: str,
    hand: Sequence[Card],
    plays: Sequence[history.Play | RecordedPlay],
    chooser: str,
) -> SeatsRound:
    cards = [play.card for play in plays]
    chosen = [play.card for play in plays if play.card in hand and play.by == chooser]
    return SeatsRound(number, seats, ruling, plays[0].seat, sort_hand(hand), cards, chosen)
