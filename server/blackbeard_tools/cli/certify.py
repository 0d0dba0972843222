"""`blackbeard certify`."""

import asyncio
import signal
import sys
from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from blackbeard_server.support.failure import Failure
from blackbeard_server.support.logs import configure_logging
from blackbeard_tools.certify.examination import SETTINGS, examine, private_server
from blackbeard_tools.certify.requirements import REQUIREMENTS

app = Typer(add_completion=False)


@app.command(context_settings={"allow_interspersed_args": False})
def certify(
    command: Annotated[list[str], Argument(help="What starts your client. Put -- before it.")],
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Try just this requirement. Repeatable.")
    ] = None,
    patience: Annotated[
        int, Option(min=1, metavar="SECONDS", help="How long the client may take over a card.")
    ] = 60,
) -> None:
    """Test your client against dropped links, restarts and a later server.

    It must connect to BLACKBEARD_URL, join BLACKBEARD_TABLE, play to the end and exit with 0.
    """
    if sys.platform == "win32":
        raise Failure("certify runs an embedded store, which Windows lacks: use WSL or Docker.")
    for name in only or ():
        if name not in REQUIREMENTS:
            raise Failure(f"There is no requirement {name!r}. Use: {', '.join(REQUIREMENTS)}.")
    requirements = [wanted for name, wanted in REQUIREMENTS.items() if not only or name in only]

    async def run() -> bool:
        # The clients have sessions of their own, so only an orderly exit ends them.
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(
                number, signal.raise_signal, signal.SIGINT
            )
        async with private_server() as url:
            return await examine(command, requirements, url, patience, partial(print, flush=True))

    configure_logging(SETTINGS)
    if not asyncio.run(run()):
        raise Exit(1)
