"""Whether the coach's advice is worth what it claims: `python -m tests.bench.coach`.

Seat 0 is judged, in rounds at tables of four. Only the CPU time depends on the machine.
With `--live` it measures instead whether reviews make a live `hard` late.
"""

import argparse
import asyncio
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, cycle, islice
from math import sqrt
from statistics import fmean, median, stdev
from time import perf_counter, process_time
from typing import NamedTuple

from blackbeard_server.bots.pool import BotPool
from blackbeard_server.coach.coach import search
from blackbeard_server.coach.rounds import round_at
from blackbeard_server.coach.verdicts import judge
from blackbeard_server.table.play import play_card
from blackbeard_server.table.projection import view_of, you_of
from tests.coach.games import choices_at, new_table, play_on

RIVALS = {"normal": "normal", "the counter": "tests.bots.rivals:counter"}
_BATCH = 10


class Round(NamedTuple):
    cards: list
    again: list
    """As judged with another seed."""
    savings: list
    """For each mistake: the points claimed, and those saved."""
    seconds: float


def review(bot, rival, number, twice=False):
    tables = play_on(new_table(f"{bot}:{rival}:{number}"), [bot, *[rival] * 3])
    choices = choices_at(tables[-1])
    judge(choices[0])  # Compiles.
    began = process_time()
    cards = [judge(choice) for choice in choices]
    seconds = process_time() - began
    again = [judge(choice, seed=1) for choice in choices] if twice else []
    mistakes = [card for card in cards if card.verdict == "mistake"]
    savings = [(card.cost, saved(tables[card.turn], card, rival)) for card in mistakes]
    return Round(cards, again, savings, seconds)


def saved(table, mistake, rival):
    """Both cards are played out on the true hands by the true rivals, with `normal` at seat 0."""
    bots = ["normal", *[rival] * 3]
    ends = [
        play_on(play_card(table, 0, card, "player").table, bots)[-1]
        for card in (mistake.card, mistake.best)
    ]
    return ends[0].game.scores[0][0] - ends[1].game.scores[0][0]


def rounds_with(mistakes, pool, rival):
    """`easy`'s rounds, until they hold so many mistakes."""
    rounds = []
    while sum(len(played.savings) for played in rounds) < mistakes:
        numbers = range(len(rounds), len(rounds) + _BATCH)
        rounds += pool.map(partial(review, "easy", rival), numbers)
    return rounds


def show(name, figure, met, note=""):
    print(f"{name}: {figure}{'' if met else ' MISSED'} {note}", flush=True)
    return met


def show_savings(name, rounds):
    claimed, got = zip(*(pair for played in rounds for pair in played.savings), strict=True)
    share, error = fmean(got) / fmean(claimed), stdev(got) / sqrt(len(got))
    note = f"({fmean(got):.2f} ± {error:.2f} of {fmean(claimed):.2f}; {len(got)} mistakes)"
    return show(f"saved against {name}", f"{share:.0%}", share >= 0.7, note)


def show_mistakes(bot, rounds, meets):
    verdicts = Counter(card.verdict for played in rounds for card in played.cards)
    share, total = verdicts["mistake"] / verdicts.total(), verdicts.total()
    note = f"({verdicts['inaccuracy'] / total:.1%} inaccuracies; {total} choices)"
    return show(f"mistakes of {bot}", f"{share:.1%}", meets(share), note)


def show_steadiness(rounds):
    pairs = [pair for played in rounds for pair in zip(played.cards, played.again, strict=True)]
    changed = fmean(one.verdict != other.verdict for one, other in pairs)
    jumped = fmean({one.verdict, other.verdict} == {"good", "mistake"} for one, other in pairs)
    met = changed <= 0.08 and jumped <= 0.005
    figure = f"{changed:.1%}; {jumped:.2%}"
    return show("verdicts changed; jumped", figure, met, f"({len(pairs)} choices)")


def show_whys(rounds):
    whys = Counter(card.why for played in rounds for card in played.cards if card.verdict != "good")
    print("why:", ", ".join(f"{why} {n / whys.total():.0%}" for why, n in whys.most_common()))


class TimedPool(BotPool):
    async def _search(self, *arguments):
        began = perf_counter()
        card = await super()._search(*arguments)
        self.waits.append((perf_counter() - began) * 1000)
        return card


async def show_hard(name, pool, tables, cards):
    pool.waits, late = [], 0
    for table in islice(cycle(tables), cards):
        you = you_of(table, table.game.seat_to_play)
        late += (await pool.choose("hard", view_of(table), you, 0)).searched is False
    times = f"{median(pool.waits):.0f} and {max(pool.waits):.0f} ms"
    return show(name, f"{times}; {late} left to normal", not late, f"({len(pool.waits)} searches)")


async def show_live(cards):
    """The worst case: one worker, and never a moment with no review to do."""
    games = [play_on(new_table(f"live:{number}"), ["easy"] * 4) for number in range(5)]
    tables = [table for game in games for table in game[:-1]]
    rounds = [round_at(game[-1], seat, 1) for game in games for seat in range(4)]
    pool, done = TimedPool(1), count()

    async def review_for_ever():
        for played in cycle(rounds):
            assert await search(pool.queue, played)
            next(done)

    try:
        await search(pool.queue, rounds[0])  # Compiles.
        await show_hard("hard alone", pool, tables, cards)
        reviewing = asyncio.create_task(review_for_ever())
        met = await show_hard("hard beside reviews", pool, tables, cards)
        assert reviewing.cancel(), reviewing.exception()
        print(f"rounds reviewed meanwhile: {next(done)}")
        return met
    finally:
        pool.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mistakes", type=int, default=400, help="against each kind of rival")
    parser.add_argument("--rounds", type=int, default=40, help="for `hard`, and for another seed")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--live", type=int, metavar="CARDS", help="time so many of `hard`'s")
    asked, met, easy = parser.parse_args(), [], {}
    if asked.live:
        sys.exit(not asyncio.run(show_live(asked.live)))
    with ProcessPoolExecutor(asked.workers) as pool:
        for name, rival in RIVALS.items():
            easy[name] = rounds_with(asked.mistakes, pool, rival)
            met.append(show_savings(name, easy[name]))
        numbers = range(asked.rounds)
        hard = list(pool.map(partial(review, "hard", "normal"), numbers))
        met.append(show_mistakes("hard", hard, lambda share: share <= 0.015))
        met.append(show_mistakes("easy", easy["normal"], lambda share: share >= 0.1))
        twice = pool.map(partial(review, "easy", "normal", twice=True), numbers)
        met.append(show_steadiness(twice))
    seconds = fmean(played.seconds for played in easy["normal"])
    met.append(show("CPU a round", f"{seconds:.2f} s", seconds <= 1.5))
    show_whys(easy["normal"])
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
