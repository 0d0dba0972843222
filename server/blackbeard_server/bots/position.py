"""All that a seat has seen of the round, in the form that the bots think in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from blackbeard_server.bots.bits import (
    BIT,
    CANNON_FIRE,
    EVERY_CARD,
    JOKERS,
    NATION_OF,
    PIRATES,
    POINTS,
    UNDER,
    Cards,
    pack,
)

if TYPE_CHECKING:  # A worker starts several times faster without pydantic.
    from blackbeard_protocol import view as wire


class Trick(NamedTuple):
    """The trick so far."""

    played: int = 0
    led: Cards = 0
    """The nation led, or CANNON_FIRE; 0 until a card sets it."""
    top: Cards = 0
    """The card that is taking it."""
    taker: int = 0
    points: int = 0

    def after(self, seat: int, card: Cards, late_cannon_fire: bool) -> "Trick":
        played, led, top, taker, points = self
        if not led and not card & JOKERS:
            fires = card & PIRATES and (late_cannon_fire or not played)
            led, top, taker = CANNON_FIRE if fires else NATION_OF[card], card, seat
        elif card & led and not card & UNDER[top]:
            top, taker = card, seat
        return Trick(played + 1, led, top, taker, points + POINTS[card])


class Position(NamedTuple):
    seat: int
    hand: Cards
    legal: Cards
    unseen: Cards
    """What the other seats hold between them."""
    cards_left: Sequence[int]
    trick: Trick
    late_cannon_fire: bool
    """Whether a Pirate after a Joker lead is Cannon Fire."""

    @classmethod
    def read(cls, view: "wire.View", you: "wire.You") -> "Position":
        assert view.trick is not None, "a bot plays only at a table in play"
        late_cannon_fire = view.options.joker_then_pirate == "cannon_fire"
        trick = Trick()
        for seat, card in _plays(view.trick, len(view.seats)):
            trick = trick.after(seat, card, late_cannon_fire)
        hand = pack(you.hand)
        gone = pack(view.trick.cards) + pack([c for taken in view.tricks for c in taken.cards])
        unseen = EVERY_CARD - hand - gone
        return cls(
            you.seat, hand, pack(you.legal), unseen, view.cards_left, trick, late_cannon_fire
        )


def shown_lacking(view: "wire.View") -> list[Cards]:
    """By seat, the nations that it has failed to follow.

    A Joker shows nothing, as it may always be played; nor does any card in Cannon Fire.
    """
    assert view.trick is not None, "a bot plays only at a table in play"
    late_cannon_fire = view.options.joker_then_pirate == "cannon_fire"
    lacking = [0] * len(view.seats)
    tricks: list[wire.TakenTrick | wire.Trick] = [*view.tricks, view.trick]
    for played in tricks:
        trick = Trick()
        for seat, card in _plays(played, len(lacking)):
            trick = trick.after(seat, card, late_cannon_fire)
            if not card & (trick.led | JOKERS):
                lacking[seat] |= trick.led
    return lacking


def _plays(trick: "wire.Trick | wire.TakenTrick", seats: int) -> list[tuple[int, Cards]]:
    return [((trick.leader + place) % seats, BIT[card]) for place, card in enumerate(trick.cards)]
