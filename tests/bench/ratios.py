"""One contender against another, pair by pair, so that the machine's drift cancels out."""

from statistics import median

from tests.bench.contenders import CONTENDERS
from tests.bench.report import markdown
from tests.bench.scenarios import SCENARIOS

_SPEED = "per_cpu_second"
_FIGURES = {
    _SPEED: "moves a second of server CPU",
    "redis_us": "Redis CPU a move",
    "p99_ms": "p99",
    "each_kib": "memory a connection",
}

_PAIRS = [
    ("flat-out", _SPEED, "deltas", "colyseus"),
    ("flat-out", _SPEED, "deltas", "boardgame"),
    ("flat-out", _SPEED, "deltas", "released"),
    ("flat-out", _SPEED, "full", "released-full"),
    ("nodes", _SPEED, "two-nodes", "released-two-nodes"),
    ("nodes", _SPEED, "four-workers", "released-four-workers"),
    ("nodes", _SPEED, "two-nodes-hashed", "two-nodes"),
    ("flat-out", "redis_us", "deltas", "released"),
    ("light", _SPEED, "deltas", "released"),
    ("light", _SPEED, "two-nodes", "released-two-nodes"),
    ("light", _SPEED, "four-workers", "released-four-workers"),
    ("light", _SPEED, "two-nodes-hashed", "two-nodes"),
    ("light", "redis_us", "deltas", "released"),
    ("latency", _SPEED, "deltas", "colyseus"),
    ("latency", _SPEED, "deltas", "boardgame"),
    ("latency", "p99_ms", "deltas", "boardgame"),
    ("spectators", _SPEED, "deltas", "released"),
    ("memory", "each_kib", "deltas", "released"),
]


def ratios_table(every_run):
    """Leaves out the pairs that were not measured."""
    rows = []
    for scenario, figure, ours, theirs in _PAIRS:
        runs = every_run.get(scenario, {})
        pairs = zip(runs.get(ours, ()), runs.get(theirs, ()), strict=False)
        if ratios := [one[figure] / other[figure] for one, other in pairs]:
            rows.append(
                [
                    SCENARIOS[scenario].title,
                    _FIGURES[figure],
                    CONTENDERS[ours].title,
                    CONTENDERS[theirs].title,
                    f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
                ]
            )
    headings = ["load", "figure", "of", "against", "ratio: median (range)"]
    return f"### Side by side\n\n{markdown(headings, rows)}" if rows else ""
