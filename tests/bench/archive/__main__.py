"""What the archive costs: `python -m tests.bench.archive --help`.

It starts its own nodes, Redis and database on loopback, and exits with 1 if a target is missed.
"""

import asyncio
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import structlog
import typer

from tests.archive.databases import Postgres, Sqlite
from tests.bench.archive import growth, intake
from tests.harness.postgres import PostgresServer
from tests.harness.redis import RedisServer

Part = StrEnum("Part", ["intake", "growth"])
Kind = StrEnum("Kind", ["sqlite", "postgresql"])


def main(
    part: Part,
    kind: Kind,
    games: Annotated[
        int | None, typer.Option(min=500, help="5,000 for intake, and a million for growth.")
    ] = None,
) -> None:
    """`intake` takes in a backlog. `growth` compares an archive with one a tenth of its size."""
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("error"))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        redis = stack.enter_context(RedisServer(folder))
        if kind == "sqlite":
            databases = [Sqlite(folder / name) for name in ("small", "large")]
        else:
            server = stack.enter_context(PostgresServer(durable=part == "intake"))
            databases = [Postgres(server), Postgres(server)]
        if part == "intake":
            work = intake.measure(folder, redis, databases[0], games or 5000)
        else:
            work = growth.measure(redis, databases, games or 1_000_000)
        rows = asyncio.run(work)
    print(f"| on {kind} | measured | target |\n| --- | --- | --- |")
    for what, figure, met in rows:
        print(f"| {what} | {figure} | {'met' if met else 'MISSED'} |")
    if not all(met for *_, met in rows):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
