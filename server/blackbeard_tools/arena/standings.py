"""A match's results as estimates with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10
from statistics import fmean, stdev

from blackbeard_protocol.cards import POINTS
from blackbeard_tools.arena.match import Match, Result

_ROUND_POINTS = sum(POINTS.values())


@dataclass(frozen=True)
class Estimate:
    mean: float | None
    low: float | None
    high: float | None
    """None stands for no bound, as in a ratio to rivals who took nothing."""


@dataclass(frozen=True)
class Standing:
    bot: str
    seats: int
    points: Estimate
    """For one seat in one round."""
    ratio: Estimate
    """Its points over the average of the other bots' seats."""
    wins: Estimate
    """The share of games that one of its seats wins."""
    lead: Estimate
    """Over the other bots, in rating: 400 is odds of ten to one that it ends above one of them."""


def standings(match: Match, deals: Sequence[Sequence[Result]]) -> list[Standing]:
    """A deal is one sample: its games share their cards, so they are not independent."""
    return [
        _standing(name, match.lineup.count(bot), match.seats, [deal[bot] for deal in deals])
        for bot, name in enumerate(match.bots)
    ]


def _standing(name: str, held: int, seats: int, results: Sequence[Result]) -> Standing:
    def ratio(points: float) -> float | None:
        # The others take all the rest, so the ratio rises with the points, and so do its bounds.
        others = (_ROUND_POINTS - points * held) / (seats - held)
        return round(points / others, 3) if others > 1e-9 else None

    points = _interval([result.points for result in results], _ROUND_POINTS / held)
    wins = _interval([result.wins for result in results], 1 / held)
    above = _interval([result.above for result in results], 1)
    return Standing(
        name,
        held,
        Estimate(*(round(bound, 3) for bound in points)),
        Estimate(*map(ratio, points)),
        Estimate(*(round(bound, 3) for bound in wins)),
        Estimate(*map(_lead, above)),
    )


def _interval(samples: Sequence[float], most: float) -> tuple[float, float, float]:
    mean = fmean(samples)
    margin = _student_t(len(samples) - 1) * stdev(samples) / len(samples) ** 0.5
    return mean, max(mean - margin, 0), min(mean + margin, most)


def _lead(above: float) -> int | None:
    return round(400 * log10(above / (1 - above))) if 0 < above < 1 else None


def _student_t(freedom: int) -> float:
    """The 97.5th percentile: from the table, then by a series that is good to 0.5%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2
