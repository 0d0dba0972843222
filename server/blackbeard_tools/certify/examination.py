"""Runs the trials against a private server."""

import asyncio
import math
import socket
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from blackbeard_server.process.embedded import embedded_store
from blackbeard_server.process.node import run_node
from blackbeard_server.support.settings import Settings
from blackbeard_tools.certify.report import details, headline, paragraph
from blackbeard_tools.certify.requirements import GAME, Requirement
from blackbeard_tools.certify.trial import Trial

# Made without validation so that no BLACKBEARD_* variable, meant for a real server, is read.
SETTINGS = Settings.model_construct(
    sandbox=True, log_level="error", drain_seconds=1, overload_lag_seconds=math.inf
)


@asynccontextmanager
async def private_server() -> AsyncIterator[str]:
    """Gives its websocket's URL."""
    with (
        tempfile.TemporaryDirectory(prefix="blackbeard-certify-") as folder,
        embedded_store(Path(folder)) as store_url,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        async with run_node(SETTINGS, store_url, listener):
            yield f"ws://127.0.0.1:{listener.getsockname()[1]}/ws"


async def examine(
    command: Sequence[str],
    requirements: Sequence[Requirement],
    server_url: str,
    patience: float,
    say: Callable[[str], None],
) -> bool:
    """Says how each trial went as it ends, and gives whether all passed."""

    async def passes(requirement: Requirement) -> bool:
        trial = Trial(requirement, server_url, patience)
        failed = await trial.run(command)
        say(headline("FAIL" if failed else "pass", requirement))
        if failed:
            say(details(failed))
        elif trial.caveat:
            say(paragraph(trial.caveat))
        return failed is None

    # The plain game goes first and alone. If it fails so would the rest, for the same cause;
    # and a command that builds the client builds it once.
    first, *rest = sorted(requirements, key=lambda requirement: requirement is not GAME)
    results = [await passes(first)]
    if first is GAME and not results[0]:
        for requirement in rest:
            say(headline("skip", requirement))
    else:
        async with asyncio.TaskGroup() as group:
            trials = [group.create_task(passes(requirement)) for requirement in rest]
        results += [trial.result() for trial in trials]
    say(f"Passed {sum(results)} of {len(requirements)}.")
    return all(results)
