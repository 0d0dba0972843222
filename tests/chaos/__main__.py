"""A long chaos run: `python -m tests.chaos --help`."""

import asyncio
import json
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tests.chaos.checker import PROMISES
from tests.chaos.run import run_chaos, tally
from tests.chaos.stores import STORES

Store = StrEnum("Store", list(STORES))


def main(
    store: Annotated[list[Store] | None, typer.Option(help="Just this one. Repeatable.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes the tables and the luck.")] = 1,
    games: Annotated[int, typer.Option(min=1, help="The least to play on each store.")] = 50,
    faults: Annotated[int, typer.Option(min=0, help="How many to cause on each store.")] = 340,
    tables: Annotated[int, typer.Option(min=1, help="Games at once on each store.")] = 8,
    most_rounds: Annotated[int, typer.Option(min=1, max=12, help="In one game.")] = 2,
    gap_seconds: Annotated[float, typer.Option(min=0, help="Between faults, on average.")] = 2.5,
) -> None:
    """Plays games amid faults, on each kind of store at once. Exits with 1 if a promise broke."""
    size = {"games": games, "faults": faults, "tables": tables, "most_rounds": most_rounds}
    run = partial(_run_on, seed=seed, gap_seconds=gap_seconds, **size)
    kinds = [str(kind) for kind in store or STORES]
    with ProcessPoolExecutor(len(kinds)) as pool:
        if not all(list(pool.map(run, kinds))):
            raise typer.Exit(1)


def _run_on(store, **options):
    """Prints a report, and gives whether all was well."""
    folder, started = Path(tempfile.mkdtemp(prefix=f"blackbeard-chaos-{store}-")), time.monotonic()
    outcome = asyncio.run(run_chaos(folder, store=store, **options))

    took = f"{outcome.faults.total()} faults in {time.monotonic() - started:.0f} s"
    lines = [f"{store}: {len(outcome.games)} games and {took}"]
    for name, count in (*sorted(outcome.faults.items()), *sorted(tally(outcome.games).items())):
        lines.append(f"  {name.replace('_', ' '):20}{count:>8,}")
    for promise, words in PROMISES.items():
        broken = [finding for finding in outcome.findings if finding.promise == promise]
        tables_hit = len({finding.table for finding in broken})
        lines.append(f"{words}: {f'BROKEN at {tables_hit} tables' if broken else 'held'}")
        lines += (f"  {finding.table}: {finding.detail}" for finding in broken[:3])
    lines += f"Failures in the nodes' logs: {len(outcome.complaints)}", *outcome.complaints[:3]

    if failed := outcome.findings or outcome.complaints:
        (folder / "games.json").write_text(json.dumps(outcome.games))
        lines.append(f"The histories and logs are in {folder}")
    else:
        shutil.rmtree(folder)
    print(*lines, "", sep="\n", flush=True)
    return not failed


if __name__ == "__main__":
    typer.run(main)
