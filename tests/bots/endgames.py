"""Whether `hard` wins more six-round games for playing to win the last round.

Run `python -m tests.bots.endgames [GAMES [WORK]]`. It is seeded. `hard`, playing for points, meets
three `normal` bots in one long run of rounds, of which any six in a row are a game. Each game's
last round is then played again, on the same cards, for the win.
"""

import sys
from statistics import fmean, stdev

from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.search import heats
from blackbeard_server.table.play import play_card
from blackbeard_server.table.state import Rig
from tests.bots.positions import after_rounds, new_table, seen

SEATS, ROUNDS = 4, 6
BATCHES = 25
"""Games that overlap are not independent, but long batches of them nearly are."""


def play_round(table):
    """Each seat's points, and who took Blackbeard. `hard` has seat 0."""
    taker = None
    while table.status == "playing":
        view, you = seen(table)
        card = LEVELS["normal" if you.seat else "hard"](view, you, view.turn.number)
        table = play_card(table, 0, card, "bot").table
        if (trick := table.game.last_trick) and "B13" in trick.cards:
            taker = trick.taker
    return table.game.scores[-1], taker


def outcome(scores):
    """Seat 0's share of the win, its place, and its points in the last round."""
    own, *theirs = totals = [sum(points) for points in zip(*scores, strict=True)]
    place = 1 + sum((total < own) + (total == own) / 2 for total in theirs)
    return 100 * (own == min(totals)) / totals.count(own), place, scores[-1][0]


def games(count):
    """The outcome of each when played for points, and for the win."""
    scores, leader = [], 0
    for number in range(count + ROUNDS - 1):
        table = new_table(SEATS, seed=f"endgames:{number}", rig=Rig(leader=leader))
        earlier = scores[1 - ROUNDS :]
        for_points, leader = play_round(table)
        scores.append(for_points)
        if len(earlier) == ROUNDS - 1:
            for_the_win, _ = play_round(after_rounds(table, earlier))
            yield outcome([*earlier, for_points]), outcome([*earlier, for_the_win])


def interval(samples):
    size = len(samples) // BATCHES
    means = [fmean(samples[at * size : (at + 1) * size]) for at in range(BATCHES)]
    return f"{fmean(means):.3f} ± {2.064 * stdev(means) / BATCHES**0.5:.3f}"


def main(count=2000, work=heats.WORK):
    heats.WORK = int(work)
    played = list(games(int(count)))
    print("| | for points | for the win | gain |\n| --- | --- | --- | --- |")
    for at, name in enumerate(("games won, %", "place", "points in the last round")):
        columns = zip(*((old[at], new[at], new[at] - old[at]) for old, new in played), strict=True)
        print(f"| {name} | {' | '.join(map(interval, columns))} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
