"""Tries each card on many guesses at the hidden hands, and keeps the one that costs least."""

from math import inf
from time import monotonic

import numpy as np

from blackbeard_server.bots.bits import Cards
from blackbeard_server.bots.hard import Question
from blackbeard_server.bots.search import goal, styles
from blackbeard_server.bots.search.guess import Guesser
from blackbeard_server.bots.search.playouts import play_out

WORK = 100_000
"""Cards played in thought for one real card."""

_READING = 0.15
"""The share of that again that goes into reading the rivals' plays."""
_MOST_DEALS = 1000
"""In a heat. Near the end of a round there is little left to guess."""
_INSTINCT = 15
"""What a unit of the own style's appeal is worth, in points summed over the deals."""

_WEIGHTS = styles.load()


def best_card(question: Question, seed: int, deadline: float = inf) -> Cards:
    """Unless `deadline` cuts the search short, the seed alone decides."""
    guesser = Guesser(_WEIGHTS, question, np.random.default_rng(seed))
    scene, hand = guesser.scene, question.hand
    guesser.read_plays(int(WORK * _READING) // 60)
    costs = {
        card: -_INSTINCT * styles.appeal(_WEIGHTS, styles.OWN, scene, hand, card)
        for card in question.choices
    }
    # Each heat drops the worse half, so most of the work goes into telling the best apart.
    heats = (len(costs) - 1).bit_length()
    for _ in range(heats):
        count = min(WORK // (heats * len(costs) * scene.held.bit_count()), _MOST_DEALS)
        deals, seated = guesser.deal(count + 1)
        for card in costs:
            points = play_out(_WEIGHTS, scene, deals, seated, card)
            if question.for_the_win:
                costs[card] += goal.costs(points, scene.seat, question.totals).sum()
            else:
                costs[card] += points[:, scene.seat].sum()
        ranked = sorted(costs, key=costs.__getitem__)
        costs = {card: costs[card] for card in ranked[: (len(ranked) + 1) // 2]}
        if monotonic() > deadline:
            break
    return min(costs, key=costs.__getitem__)
