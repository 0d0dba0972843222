"""A match's points as estimates with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from blackbeard_protocol.cards import POINTS
from blackbeard_tools.arena.match import Match

_ROUND_POINTS = sum(POINTS.values())


@dataclass(frozen=True)
class Estimate:
    mean: float | None
    low: float | None
    high: float | None
    """None stands for no bound, in a ratio to rivals who took nothing."""


@dataclass(frozen=True)
class Standing:
    bot: str
    seats: int
    points: Estimate
    """For one seat in one round."""
    ratio: Estimate
    """Its points over the average of the other bots' seats."""


def standings(match: Match, deals: Sequence[Sequence[float]]) -> list[Standing]:
    """A deal is one sample: its rounds share their cards, so they are not independent."""
    return [
        _standing(name, match.lineup.count(bot), match.seats, [deal[bot] for deal in deals])
        for bot, name in enumerate(match.bots)
    ]


def _standing(name: str, held: int, seats: int, samples: Sequence[float]) -> Standing:
    mean = fmean(samples)
    margin = _student_t(len(samples) - 1) * stdev(samples) / len(samples) ** 0.5
    bounds = mean, max(mean - margin, 0), min(mean + margin, _ROUND_POINTS / held)

    def ratio(points: float) -> float | None:
        # The others take all the rest, so the ratio rises with the points, and so do its bounds.
        others = (_ROUND_POINTS - points * held) / (seats - held)
        return round(points / others, 3) if others > 1e-9 else None

    points = Estimate(*(round(bound, 3) for bound in bounds))
    return Standing(name, held, points, Estimate(*map(ratio, bounds)))


def _student_t(freedom: int) -> float:
    """The 97.5th percentile: from the table, then by a series that is good to 0.5%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2
