"""What an outcome of the last round is worth."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from blackbeard_server.bots.search.playouts import Grid

_SPREAD = 0.7
"""In points. It smooths the step from losing to winning, so that a near miss counts a little."""
_WIN = 20
"""In points. It keeps the costs on the scale that the search's margins assume."""
_PLACE = 3
_POINT = 0.1


def costs(points: Grid, seat: int, totals: Sequence[int]) -> NDArray[np.float64]:
    """For each outcome: mostly the chance of not winning, then the place, then the points."""
    final = points + np.array(totals)
    odds_against = np.exp(np.clip((final[:, [seat]] - final) / _SPREAD, -30, 30))
    wins = 1 / odds_against.sum(axis=1)
    place = (odds_against / (1 + odds_against)).sum(axis=1)
    cost: NDArray[np.float64] = _PLACE * place - _WIN * wins + _POINT * points[:, seat]
    return cost
