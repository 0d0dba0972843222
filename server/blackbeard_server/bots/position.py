"""All that a seat has seen of the round, in the form that the bots think in."""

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
    points: int = 0

    def after(self, card: Cards, late_cannon_fire: bool) -> "Trick":
        played, led, top, points = self
        if not led and not card & JOKERS:
            fires = card & PIRATES and (late_cannon_fire or not played)
            led, top = CANNON_FIRE if fires else NATION_OF[card], card
        elif card & led and not card & UNDER[top]:
            top = card
        return Trick(played + 1, led, top, points + POINTS[card])


class Position(NamedTuple):
    hand: Cards
    legal: Cards
    unseen: Cards
    """What the other seats hold between them."""
    rivals: int
    trick: Trick
    late_cannon_fire: bool
    """Whether a Pirate after a Joker lead is Cannon Fire."""

    @classmethod
    def read(cls, view: "wire.View", you: "wire.You") -> "Position":
        assert view.trick is not None, "a bot plays only at a table in play"
        late_cannon_fire = view.options.joker_then_pirate == "cannon_fire"
        trick = Trick()
        for card in view.trick.cards:
            trick = trick.after(BIT[card], late_cannon_fire)
        hand = pack(you.hand)
        gone = pack(view.trick.cards) + pack([c for taken in view.tricks for c in taken.cards])
        unseen = EVERY_CARD - hand - gone
        return cls(hand, pack(you.legal), unseen, len(view.seats) - 1, trick, late_cannon_fire)
