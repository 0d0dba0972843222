"""One contender against another, pair by pair, so that the machine's drift cancels out."""

from statistics import median

from tests.bench.contenders import CONTENDERS
from tests.bench.report import markdown
from tests.bench.scenarios import SCENARIOS

_FIGURES = {
    "server_us": "server CPU a move",
    "p50_ms": "median delay",
    "p99_ms": "p99",
    "each_kib": "memory a connection",
}
_PACED = "p50_ms", "p99_ms", "server_us"

_PAIRS = [
    *((load, figure, "deltas", "released") for load in ("light", "busy") for figure in _PACED),
    ("flat-out", "server_us", "deltas", "released"),
    *(("light", figure, "two-nodes", "released-two-nodes") for figure in _PACED),
    ("nodes", "server_us", "two-nodes", "released-two-nodes"),
    ("nodes", "server_us", "four-workers", "released-four-workers"),
    ("flat-out", "server_us", "deltas", "colyseus"),
    ("flat-out", "server_us", "deltas", "boardgame"),
    ("spectators", "server_us", "deltas", "released"),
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
