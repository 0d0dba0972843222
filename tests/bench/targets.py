"""What Blackbeard aims for, and whether a run reached it."""

from contextlib import suppress
from functools import partial

from tests.bench.report import markdown, number


def _ratio(results, figure, ours, theirs, *, at_least=0, at_most=float("inf")):
    ratio = results[ours[0]][ours[1]][figure] / results[theirs[0]][theirs[1]][figure]
    return f"{ratio:.2f} times", at_least <= ratio <= at_most


def _beside(scenario, figure, ours, theirs, **bound):
    return partial(_ratio, figure=figure, ours=(scenario, ours), theirs=(scenario, theirs), **bound)


def _resumed(results):
    run = results["restart"]["deltas"]
    resumed = number(run["clients"] - run["stranded"])
    return f"{resumed} resumed, {number(run['all_s'])} s after the start", not run["stranded"]


def _expired(results):
    run = results["expiry"]["hurried"]
    growth = run["after_mib"] / run["baseline_mib"] - 1
    measured = f"{number(run['keys_left'])} keys; {growth:+.1%}"
    return measured, run["keys_left"] <= 0 and growth <= 0.05


_speed = partial(_beside, "flat-out", "per_cpu_second")
_SPEED = "moves a second of server CPU"

TARGETS = [
    (f"{_SPEED}, full views", "2 times boardgame.io", _speed("full", "boardgame", at_least=2)),
    (f"{_SPEED}, deltas", "3 times boardgame.io", _speed("deltas", "boardgame", at_least=3)),
    (f"{_SPEED}, deltas", "0.6 times Colyseus", _speed("deltas", "colyseus", at_least=0.6)),
    (
        "bytes a move, deltas",
        "fewer than boardgame.io",
        _beside("flat-out", "bytes", "deltas", "boardgame", at_most=1),
    ),
    (
        "bytes a move, deltas",
        "fewer than boardgame.io with `deltaState`",
        _beside("flat-out", "bytes", "deltas", "boardgame-patches", at_most=1),
    ),
    (
        "p99 at 1,000 tables",
        "no worse than boardgame.io",
        _beside("latency", "p99_ms", "deltas", "boardgame", at_most=1),
    ),
    (
        "memory a connection",
        "at most 2 times Colyseus",
        _beside("memory", "each_kib", "deltas", "colyseus", at_most=2),
    ),
    (
        "CPU a move at 2,500 tables",
        "within 1.3 times that at 250",
        partial(
            _ratio,
            figure="server_us",
            ours=("many-tables", "deltas"),
            theirs=("few-tables", "deltas"),
            at_most=1.3,
        ),
    ),
    ("10,000 clients after a restart", "all resume unaided", _resumed),
    ("20,000 tables expired", "no key left; memory within 5% of its baseline", _expired),
]


def targets_table(results):
    """Leaves out the targets whose figures were not measured."""
    rows = []
    for measure, target, judge in TARGETS:
        with suppress(KeyError):
            measured, met = judge(results)
            rows.append([measure, target, measured, "met" if met else "**missed**"])
    headings = ["measure", "target", "measured", "verdict"]
    return f"### Targets\n\n{markdown(headings, rows)}" if rows else ""
