"""Styles of play: `hard`'s own instinct, and the kinds of rival that it imagines.

`python -m tests.bots.training` learns their weights.
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from blackbeard_server.bots.bits import BLACKBEARD, JOKERS, Cards
from blackbeard_server.bots.search.compiled import cached, compiled, highest, lowest, under
from blackbeard_server.bots.search.scene import Scene, led_with, legal, nation_at
from blackbeard_server.bots.search.traits import (
    OF_JOKER,
    OF_RIDDANCE,
    moment_of,
    of_joker,
    of_riddance,
    of_risk,
)

Weights = NDArray[np.float64]
"""By style, moment and trait."""

FILE = Path(__file__).with_name("styles.json")
OWN = 0


def load() -> Weights:
    return np.array(list(json.loads(FILE.read_text()).values()))


@compiled
def _weigh(weights: Weights, style: int, moment: int, at: int, traits: tuple[float, ...]) -> float:
    total = 0.0
    for trait in traits:
        total += weights[style, moment, at] * trait
        at += 1
    return total


@compiled
def is_taking(scene: Scene, card: Cards) -> bool:
    return not scene.led or (card & scene.led != 0 and not card & under(scene.top))


@cached
def appeal(weights: Weights, style: int, scene: Scene, hand: Cards, card: Cards) -> float:
    """The logarithm of the odds that the style plays this card."""
    moment = moment_of(scene, hand)
    if card & JOKERS:
        return _weigh(weights, style, moment, 0, of_joker(scene, hand))
    total = _weigh(weights, style, moment, OF_JOKER, of_riddance(scene, hand, card))
    if is_taking(scene, card):
        risk = of_risk(scene, hand, card, led_with(scene, card))
        total += _weigh(weights, style, moment, OF_JOKER + OF_RIDDANCE, risk)
    return total


@compiled
def shortlist(scene: Scene, hand: Cards) -> Cards:
    """The legal cards that are worth weighing in a playout."""
    allowed = legal(scene, hand)
    cards = allowed & BLACKBEARD | lowest(allowed & JOKERS)
    for column in range(4):
        mine = allowed & nation_at(column) & ~BLACKBEARD
        ducks = mine & ~scene.led | mine & under(scene.top) if scene.led else 0
        cards |= highest(mine) | (highest(ducks) if ducks else lowest(mine))
    return cards


@compiled
def favourite(weights: Weights, style: int, scene: Scene, hand: Cards) -> Cards:
    cards = shortlist(scene, hand)
    best, most = lowest(cards), -1e9
    if cards == best:
        return best
    while cards:
        card = lowest(cards)
        cards ^= card
        liking = appeal(weights, style, scene, hand, card)
        if liking > most:
            best, most = card, liking
    return best
