"""What there is to say for or against a card. A style of play is a weight for each trait."""

import numpy as np

from blackbeard_server.bots.bits import (
    BLACKBEARD,
    BRITISH,
    CANNON_FIRE,
    JOKERS,
    OVER_BLACKBEARD,
    PIRATES,
    Cards,
)
from blackbeard_server.bots.search.compiled import compiled, lowest, rank_of, size, under
from blackbeard_server.bots.search.scene import Scene, column_of, nation_at, void_seats

LEADING, FOLLOWING, UNDER_FIRE, DISCARDING = MOMENTS = range(4)

_LACKS = np.array([[(1 - 1 / max(n, 1)) ** cards for cards in range(61)] for n in range(6)])
"""By holders and cards: the chance that a given holder has none of them."""
_PER = np.array([0, *(1 / n for n in range(1, 61))])
"""A quick division, in which 0 / 0 is 0."""


@compiled
def moment_of(scene: Scene, hand: Cards) -> int:
    if not scene.led:
        return LEADING
    if scene.led == CANNON_FIRE:
        return UNDER_FIRE
    return FOLLOWING if hand & scene.led else DISCARDING


OF_JOKER = 5


@compiled
def of_joker(scene: Scene, hand: Cards) -> tuple[float, ...]:
    """Whether to spend it."""
    return (
        1.0,
        size(hand) / 10,
        size(scene.held & PIRATES) / 10,
        1.0 * (scene.held & BLACKBEARD != 0),
        1.0 * (hand & JOKERS == JOKERS),
    )


OF_RIDDANCE = 22


@compiled
def of_riddance(scene: Scene, hand: Cards, card: Cards) -> tuple[float, ...]:
    """How the hand is better or worse without it."""
    nation, lower = nation_at(column_of(card)), under(card)
    mine, theirs = hand & nation, scene.held & ~hand & nation
    count, length, guards = size(theirs), size(mine), size(mine & lower)
    height = size(theirs & lower) * _PER[count]
    floor = size(theirs & lowest(mine) - 1) * _PER[count]
    floor_left = size(theirs & lowest(mine ^ card) - 1) * _PER[count] * (length > 1)
    rank, early = rank_of(card) / 15, size(hand) / 10
    pirate, british = card & PIRATES != 0, card & BRITISH != 0
    at_large = theirs & BLACKBEARD != 0
    guarding = british and card < BLACKBEARD
    short = _PER[length] * (count > 0) * (not pirate)
    return (
        rank,
        rank * rank,
        rank * rank * size(scene.held & ~hand & PIRATES) / 10,
        height * (not pirate),
        height * _PER[1 + guards] * (not pirate),
        short,
        short * early,
        short * (hand & BLACKBEARD != 0),
        floor * (not pirate),
        (floor_left - floor) * (not pirate),
        count / 10 * (not pirate),
        1.0 * (count == 0),
        1.0 * (length == guards + 1),
        1.0 * (guards == 0),
        1.0 * pirate,
        rank * pirate,
        1.0 * (card == BLACKBEARD),
        1.0 * (at_large and card & OVER_BLACKBEARD != 0),
        short * (at_large and card & OVER_BLACKBEARD != 0),
        1.0 * (guarding and mine & BLACKBEARD != 0),
        1.0 * (guarding and at_large and mine & OVER_BLACKBEARD != 0),
        1.0 * (guarding and at_large),
    )


OF_RISK = 15


@compiled
def of_risk(scene: Scene, hand: Cards, card: Cards, led: Cards) -> tuple[float, ...]:
    """What may come of a card that is, for now, taking the trick."""
    unseen, behind, fire = scene.held & ~hand, scene.behind, led == CANNON_FIRE
    theirs = unseen & led
    count, lower = size(theirs), size(theirs & under(card))
    voids = 0 if fire else void_seats(scene, card) & ~(1 << scene.seat)
    holders = scene.seats - 1 - size(voids)
    void_behind = size((voids | voids << scene.seats) >> scene.seat + 1 & (1 << behind) - 1)
    ducks = 1 - _LACKS[holders, lower] + _LACKS[holders, count]
    takes = 1.0
    for _ in range(behind - void_behind):
        takes *= ducks
    discards = behind / 2 if fire else void_behind + (behind - void_behind) * _LACKS[holders, count]
    held = scene.points + (card & PIRATES != 0) + 10 * (card == BLACKBEARD)
    falls = theirs & BLACKBEARD & under(card) != 0
    at_large = unseen & BLACKBEARD != 0 and not fire
    pirates = size(unseen & PIRATES) / 10
    return (
        1.0,
        1.0 * (behind == 0),
        takes,
        takes * size(hand) / 10,
        takes * (held > 0),
        takes * (held % 10),
        takes * (held >= 10),
        takes * discards,
        takes * discards * pirates,
        takes * discards * at_large,
        takes * falls * behind * _PER[holders],
        takes * _has_no_way_out(hand ^ card, unseen),
        takes * (lower == count),
        lower * _PER[count] * (behind > 0),
        discards * pirates,
    )


@compiled
def _has_no_way_out(hand: Cards, unseen: Cards) -> bool:
    """Whether it would lack a lead that is sure, or nearly so, to lose."""
    ways = hand & JOKERS
    for column in range(3):
        theirs = unseen & nation_at(column)
        ways |= hand & nation_at(column) & max(lowest(theirs ^ lowest(theirs)) - 1, 0)
    return not ways


TRAITS = OF_JOKER + OF_RIDDANCE + OF_RISK
