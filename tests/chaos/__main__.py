"""A long chaos run: `python -m tests.chaos --help`."""

import asyncio
import json
import shutil
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from tests.chaos.checker import PROMISES
from tests.chaos.run import run_chaos, tally


def main(
    seed: Annotated[int, typer.Option(help="Fixes the faults and the tables.")] = 1,
    games: Annotated[int, typer.Option(min=1, help="The least to play.")] = 200,
    faults: Annotated[int, typer.Option(min=0, help="How many to cause.")] = 108,
    tables: Annotated[int, typer.Option(min=1, help="How many games run at once.")] = 24,
    most_rounds: Annotated[int, typer.Option(min=1, max=12, help="In one game.")] = 3,
    gap_seconds: Annotated[float, typer.Option(min=0, help="Between faults, on average.")] = 3,
    cluster: Annotated[bool, typer.Option(help="Use a Cluster of three shards.")] = False,
) -> None:
    """Plays games on three nodes amid faults. Exits with 1 if a promise was broken."""
    folder, started = Path(tempfile.mkdtemp(prefix="blackbeard-chaos-")), time.monotonic()
    size = {"games": games, "faults": faults, "tables": tables, "most_rounds": most_rounds}
    run = run_chaos(folder, seed=seed, gap_seconds=gap_seconds, cluster=cluster, **size)
    outcome = asyncio.run(run)

    seconds = time.monotonic() - started
    print(f"{len(outcome.games)} games and {outcome.faults.total()} faults in {seconds:.0f} s")
    for name, count in (*sorted(outcome.faults.items()), *sorted(tally(outcome.games).items())):
        print(f"  {name.replace('_', ' '):20}{count:>8,}")
    for promise, words in PROMISES.items():
        broken = [finding for finding in outcome.findings if finding.promise == promise]
        tables_hit = len({finding.table for finding in broken})
        print(f"{words}: {f'BROKEN at {tables_hit} tables' if broken else 'held'}")
        for finding in broken[:3]:
            print(f"  {finding.table}: {finding.detail}")
    print(
        f"Failures in the nodes' logs: {len(outcome.complaints)}", *outcome.complaints[:3], sep="\n"
    )

    if outcome.findings or outcome.complaints:
        (folder / "games.json").write_text(json.dumps(outcome.games))
        print(f"The histories and logs are in {folder}")
        raise typer.Exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    typer.run(main)
