"""Plays guessed deals out to the end of the round."""

import numpy as np
from numpy.typing import NDArray

from blackbeard_server.bots.bits import BLACKBEARD, PIRATES, Cards
from blackbeard_server.bots.search.compiled import cached
from blackbeard_server.bots.search.scene import Scene, after
from blackbeard_server.bots.search.styles import Weights, favourite

Grid = NDArray[np.int64]
"""By deal and seat."""


@cached
def play_out(weights: Weights, start: Scene, deals: Grid, styles: Grid, first: Cards) -> Grid:
    """Each seat's points for the round, if `first` is played now.

    Every seat then plays in its style, from its own hand alone.
    """
    points = np.empty_like(deals)
    for deal in range(len(deals)):
        scene = after(start, first)
        while scene.points or scene.held & (PIRATES | BLACKBEARD):
            hand = deals[deal, scene.seat] & scene.held
            scene = after(scene, favourite(weights, styles[deal, scene.seat], scene, hand))
        for seat in range(start.seats):
            points[deal, seat] = scene.taken >> 8 * seat & 255
    return points
