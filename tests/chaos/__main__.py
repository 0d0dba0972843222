"""A long chaos run: `python -m tests.chaos --help`."""

from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from tests.chaos.report import run_and_report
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
    run = partial(run_and_report, seed=seed, gap_seconds=gap_seconds, **size)
    kinds = [str(kind) for kind in store or STORES]
    with ProcessPoolExecutor(len(kinds)) as pool:
        if not all(list(pool.map(run, kinds))):
            raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
