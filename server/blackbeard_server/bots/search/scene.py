"""All that is public about a round, in a form that is quick to play on from."""

from typing import NamedTuple

from blackbeard_server.bots.bits import (
    BLACKBEARD,
    BRITISH,
    CANNON_FIRE,
    EVERY_CARD,
    FRENCH,
    JOKERS,
    PIRATES,
    SPANISH,
    Cards,
)
from blackbeard_server.bots.search.compiled import bit_of, cached, compiled, under


class Scene(NamedTuple):
    seats: int
    late_cannon_fire: bool
    seat: int
    """The seat to play."""
    behind: int
    """How many play after it in this trick."""
    held: Cards = EVERY_CARD
    """What is still in the hands."""
    led: Cards = 0
    top: Cards = 0
    taker: int = 0
    points: int = 0
    """In this trick."""
    voids: int = 0
    """A byte for each nation, with a bit for each seat that has failed to follow it."""
    taken: int = 0
    """A byte for each seat, with its points."""


@compiled
def column_of(card: Cards) -> int:
    """Its nation's place in `NATIONS`."""
    return (bit_of(card) + 2) & 3


@compiled
def nation_at(column: int) -> Cards:
    return (BRITISH if column < 1 else FRENCH) if column < 2 else SPANISH if column < 3 else PIRATES


@compiled
def void_seats(scene: Scene, card: Cards) -> int:
    """A bit for each seat that is known to have none of that card's nation."""
    return scene.voids >> 8 * column_of(card) & 255


@compiled
def points_of(card: Cards) -> int:
    return 10 if card == BLACKBEARD else 1 if card & PIRATES else 0


@compiled
def led_with(scene: Scene, card: Cards) -> Cards:
    """What the trick's `led` is once that card, which is no Joker, is in it."""
    if scene.led:
        return scene.led
    if card & PIRATES and (scene.late_cannon_fire or scene.behind == scene.seats - 1):
        return CANNON_FIRE
    return nation_at(column_of(card))


@compiled
def legal(scene: Scene, hand: Cards) -> Cards:
    return hand & (scene.led | JOKERS) if hand & scene.led else hand


@cached
def after(scene: Scene, card: Cards) -> Scene:
    seats, late, seat, behind, held, led, top, taker, points, voids, taken = scene
    points += points_of(card)
    if not card & JOKERS:
        led = led_with(scene, card)
        if not card & led:
            voids |= 1 << (8 * column_of(top) + seat)
        elif not top or not card & under(top):
            top, taker = card, seat
    if behind:
        seat, behind = seat + 1 if seat + 1 < seats else 0, behind - 1
    else:
        taken += points << 8 * taker
        seat, behind, led, top, points = taker, seats - 1, 0, 0, 0
    return Scene(seats, late, seat, behind, held ^ card, led, top, taker, points, voids, taken)
