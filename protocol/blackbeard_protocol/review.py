"""What the coach makes of one seat's cards in one round."""

from typing import Annotated, Literal

from blackbeard_protocol.base import OpenEnum, Outbound
from blackbeard_protocol.cards import Card

Verdict = Literal["good", "inaccuracy", "mistake"]
Why = Literal[
    "kept_blackbeard",
    "exposed_blackbeard",
    "could_duck",
    "wasted_joker",
    "missed_free_trick",
    "kept_pirate",
    "kept_high_card",
    "led_high",
]


class ReviewedCard(Outbound):
    """One choice, judged by what its seat knew then."""

    turn: int
    """Counted from 0 through the game, as in `play`. In its round's `plays` it is `turn % 60`."""
    card: Card
    """What was played."""
    best: Card
    """The legal card with the fewest expected points in this round. It may be `card`."""
    cost: float
    """The points that `card` is expected to lose against `best`: 0 or more."""
    verdict: Annotated[str, OpenEnum(Verdict)]
    """An inaccuracy costs 0.75 or more, and a mistake 2 or more."""
    why: Annotated[str, OpenEnum(Why)] | None
    """What was wrong, as a word to translate. Null if it was good, or nothing is plainly true."""


class Review(Outbound):
    """A model's estimate of where one seat lost points in one round."""

    round: int
    """Counted from 1."""
    cards: list[ReviewedCard]
    """Each card that the player chose themselves from two or more, in the order played."""
