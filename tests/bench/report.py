"""Medians of the runs, as Markdown."""

import platform
import re
from pathlib import Path
from statistics import median

from blackbeard_server.process.embedded.engines import find_engine
from tests.bench.contenders import CONTENDERS

_SATURATED = 0.9
_DISTURBED = 0.15

# One bad run is a failure, whatever the others did.
_WORST_OF = {"stranded", "keys_left"}


def preamble(arguments):
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    redis = ".".join(map(str, find_engine("redis").version))
    trial = f" A trial at {arguments.scale:g} of the stated sizes." if arguments.scale != 1 else ""
    return (
        f"Medians of {arguments.windows} windows of {arguments.seconds:g} s, on "
        f"{processor[1] if processor else platform.machine()}, "
        f"with Python {platform.python_version()} and Redis {redis}.{trial}"
    )


def summarise(runs):
    return {"runs": len(runs)} | {
        name: (max if name in _WORST_OF else median)(run[name] for run in runs) for name in runs[0]
    }


def number(value):
    if value >= 100 or value == round(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def markdown(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def scenario_table(scenario, results, runs):
    rows, notes = [], []
    for name, figures in results.items():
        title = CONTENDERS[name].title
        rows.append([title, *(number(figures[column]) for column in scenario.columns)])
        notes += [f"- {title}: {doubt}\n" for doubt in _doubts(figures, runs)]
    table = markdown(["server", *scenario.columns.values()], rows)
    return "\n".join([f"### {scenario.title}\n", table, *(["".join(notes)] if notes else [])])


def _doubts(figures, runs):
    if figures["runs"] < runs:
        yield f"only {figures['runs']} of the {runs} runs finished."
    load_core = figures.get("load_share", 0) + figures.get("redis_share", 0)
    if load_core > _SATURATED:
        yield (
            f"the load's core was a limit ({load_core:.0%} busy; "
            f"the server's, {figures['server_share']:.0%})."
        )
    if figures.get("others_share", 0) > _DISTURBED:
        yield f"other programs took {figures['others_share']:.0%} of a core. Do not trust this row."
