"""How many games it takes to rank players of known strength: `python -m tests.bench.ranking`.

A seat's showing in a game is its strength plus Gumbel noise, which gives each pair Elo's odds.
"""

from itertools import combinations
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from blackbeard_server.table.rating import NEWCOMER, rate
from blackbeard_server.table.state import Skill

SPREAD = 150
"""The standard deviation of the players' strengths."""
_SEATS = 4
_NOISE = 400 / log(10)


class Accuracy(NamedTuple):
    in_order: float
    """The share of pairs of players whom their ratings put in the right order."""
    far_in_order: float
    """The same, of those whose strengths differ by 100 or more."""
    error: float
    """Of a rating, as a root mean square."""
    step: float
    """The mean size of the newest game's change."""


def simulate(players, stops, seed=1):
    """All play once a round, at random tables. Gives the accuracy after each of `stops` games."""
    luck, found = Random(seed), {}
    strengths = [luck.gauss(NEWCOMER.value, SPREAD) for _ in range(players)]
    skills = [NEWCOMER] * players
    for games in range(1, max(stops) + 1):
        order, steps = luck.sample(range(players), players), []
        for start in range(0, players, _SEATS):
            table = order[start : start + _SEATS]
            shown = [strengths[player] - _NOISE * log(luck.expovariate(1)) for player in table]
            places = [1 + sum(other > own for other in shown) for own in shown]
            changes = rate([skills[player] for player in table], places, bots=False)
            for player, change in zip(table, changes, strict=True):
                skills[player] = Skill(skills[player].value + change.points, change.deviation)
                steps.append(abs(change.points))
        if games in stops:
            found[games] = _accuracy(strengths, [skill.value for skill in skills], steps)
    return found


def _accuracy(strengths, ratings, steps):
    ranked = sorted(zip(strengths, ratings, strict=True))
    pairs = [(high[0] - low[0], high[1] > low[1]) for low, high in combinations(ranked, 2)]
    return Accuracy(
        fmean(right for _, right in pairs),
        fmean(right for gap, right in pairs if gap >= 100),
        sqrt(fmean((rating - strength) ** 2 for strength, rating in ranked)),
        fmean(steps),
    )


def main():
    print("| games each | pairs in order | of those 100 or more apart | error | a game's change |")
    print("| --- | --- | --- | --- | --- |")
    for games, each in simulate(1000, (1, 5, 10, 20, 50, 100, 200)).items():
        shares = f"{each.in_order:.0%} | {each.far_in_order:.1%}"
        print(f"| {games} | {shares} | {each.error:.0f} | {each.step:.0f} |")


if __name__ == "__main__":
    main()
