"""What a result is worth against the field. It is pure, and exact until the last division."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import lcm
from typing import NamedTuple

_POINTS = 26
"""A seat takes 0 to 25 in a deal, so this many counters hold a field of any size."""


class Result(NamedTuple):
    """How one table played one deal."""

    deal: int
    points: Sequence[int]
    players: Sequence[str | None] = ()
    forfeits: Sequence[int] = ()
    disqualified: Sequence[int] = ()


class Score(NamedTuple):
    percent: float
    deals: int
    points: int


class Field:
    def __init__(self) -> None:
        self._counts: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0] * _POINTS)
        """By deal and seat: how many took each number of points."""
        self._own: dict[str, tuple[tuple[int, int, int, bool], ...]] = {}
        """By player: each deal, their seat and points there, and whether it scores."""

    @property
    def deals(self) -> set[int]:
        return {deal for deal, _ in self._counts}

    def add(self, result: Result) -> None:
        for seat, points in enumerate(result.points):
            if seat in result.disqualified:
                continue
            self._counts[result.deal, seat][points] += 1
            if result.players and (player := result.players[seat]):
                own = result.deal, seat, points, seat not in result.forfeits
                self._own[player] = (*self._own.get(player, ()), own)

    def scorer(self, deals: int | None) -> Callable[[str], Score]:
        """Takes the mean over so many `deals`, or with None over those that a player finished."""
        rivals = {place: max(sum(counts) - 1, 1) for place, counts in self._counts.items()}
        whole = 2 * lcm(*rivals.values())
        shares = {
            place: [
                (2 * sum(counts[points + 1 :]) + counts[points] - 1) * whole // (2 * rivals[place])
                for points in range(_POINTS)
            ]
            for place, counts in self._counts.items()
        }

        def score(player: str) -> Score:
            own = self._own.get(player, ())
            won = sum(shares[deal, seat][points] for deal, seat, points, scores in own if scores)
            # Dividing integers rounds once, so equal means give equal floats.
            percent = 100 * won / (whole * (deals or len(own) or 1))
            return Score(percent, len(own), sum(points for _, _, points, _ in own))

        return score


def ranks_of(percents: Iterable[float]) -> dict[float, int]:
    """The highest is first, and equal ones share a rank: 1, 1, 3."""
    holders, ranks, ahead = Counter(percents), {}, 0
    for percent in sorted(holders, reverse=True):
        ranks[percent] = ahead + 1
        ahead += holders[percent]
    return ranks
