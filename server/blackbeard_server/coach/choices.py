"""A seat's choices in a round, each with just what the seat knew as it chose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blackbeard_protocol.cards import DECK, Card
from blackbeard_server.bots.bits import BIT, EVERY_CARD, JOKERS, Cards, pack
from blackbeard_server.bots.hard import Question, choices_of
from blackbeard_server.bots.position import Position, Trick


class SeatsRound(NamedTuple):
    """All that the coach is told. It has no other seat's hand, no seed and no name."""

    number: int
    seats: int
    joker_then_pirate: str
    leader: int
    hand: Sequence[Card]
    """As dealt."""
    plays: Sequence[Card]
    """Everyone's."""
    chosen: Sequence[Card]
    """Those of the seat's cards that nobody played for it."""


class Choice(NamedTuple):
    turn: int
    card: Cards
    position: Position
    question: Question


def choices_in(played: SeatsRound) -> Iterator[Choice]:
    """Leaves out the cards that were forced."""
    late_cannon_fire = played.joker_then_pirate == "cannon_fire"
    plays = [BIT[card] for card in played.plays]
    hand, chosen, held, trick = pack(played.hand), pack(played.chosen), EVERY_CARD, Trick()
    for place, card in enumerate(plays):
        legal = hand & (trick.led | JOKERS) if hand & trick.led else hand
        if card & chosen and legal != card:
            position = Position(hand, legal, held ^ hand, played.seats - 1, trick, late_cannon_fire)
            question = Question(
                hand,
                choices_of(position),
                played.leader,
                plays[:place],
                late_cannon_fire,
                totals=[0] * played.seats,
                for_the_win=False,
            )
            yield Choice((played.number - 1) * len(DECK) + place, card, position, question)
        hand, held = hand & ~card, held ^ card
        trick = Trick() if trick.played + 1 == played.seats else trick.after(card, late_cannon_fire)
