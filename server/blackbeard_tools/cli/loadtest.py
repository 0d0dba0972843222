"""`blackbeard loadtest`."""

import asyncio
import json
import math
from dataclasses import asdict
from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Argument, Option, Typer, echo

from blackbeard_client._address import Address
from blackbeard_client.errors import ConnectionFailed
from blackbeard_server.process.loop import run_loop
from blackbeard_server.process.signals import stop_signal
from blackbeard_server.support.failure import Failure
from blackbeard_tools.loadtest.run import LoadTest, Plan
from blackbeard_tools.loadtest.tally import Summary
from blackbeard_tools.loadtest.trouble import Cause

app = Typer(add_completion=False)

_HEADINGS: dict[Cause, str] = {
    "generator": "The load generator was the limit, so the server may do better than this",
    "server_limit": "The server enforced a limit, which its settings can raise",
    "server_speed": "The server, or the network to it, fell behind",
    "error": "Errors",
}


@app.command()
def loadtest(
    url: Annotated[str, Argument(help="A server of your own, such as http://127.0.0.1:8000.")],
    tables: Annotated[int, Option(min=1, max=5000, help="Tables, each of four players.")] = 50,
    seconds: Annotated[int, Option(min=1, max=3600, help="How long to measure for.")] = 30,
    interval: Annotated[
        float, Option(min=0, max=20, help="Seconds between a table's cards. 0 is flat out.")
    ] = 1,
    lobby_key: Annotated[
        str | None,
        Option(metavar="KEY", help="Play as new users of that lobby, not as guests."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Report in JSON.")] = False,
) -> None:
    """Measure how a deployment carries many tables.

    Ctrl-C ends the measurement early. Either way, every game is then played to its end.
    """
    if math.isnan(interval):
        raise Failure("--interval must be a number of seconds.")
    try:
        plan = Plan(Address.parse(url), tables, seconds, interval, lobby_key=lobby_key)
    except ConnectionFailed as error:
        raise Failure(str(error)) from None
    summary = run_loop(_run(plan))
    echo(json.dumps(asdict(summary), indent=2) if as_json else _describe(summary, plan))
    if summary.unended_tables:
        raise Failure(
            f"{summary.unended_tables:,} of the games could not be played out. "
            "The server will end them once their clocks have run out."
        )


async def _run(plan: Plan) -> Summary:
    test = LoadTest(plan, stop_signal())
    progress = asyncio.create_task(_show_progress(test))
    try:
        return await test.run()
    finally:
        progress.cancel()
        await asyncio.wait([progress])


async def _show_progress(test: LoadTest) -> None:
    console = Console(stderr=True)
    if console.is_terminal:
        with console.status("", refresh_per_second=4) as status:
            while True:
                status.update(Text(test.progress()))
                await asyncio.sleep(0.25)
    while True:  # A log gets a line now and then, in place of one that changes.
        echo(test.progress(), err=True)
        await asyncio.sleep(5)


def _describe(summary: Summary, plan: Plan) -> str:
    short = f" of the {summary.tables_asked:,} asked for" if summary.tables < plan.tables else ""
    lines = [
        f"Tables     {summary.tables:,}{short}, on {summary.connections:,} connections",
        f"Moves      {summary.moves:,} in {summary.seconds:.1f} s: "
        f"{summary.moves_per_second:,g} a second",
    ]
    if summary.moves:
        marks = ", ".join(f"{name} {ms:,g} ms" for name, ms in summary.latency_ms.items())
        lines.append(f"Latency    {marks}, from a card to all four seats")
    lines.append(f"Generator  {summary.generator_cpu:.0%} of a core")
    for cause, heading in _HEADINGS.items():
        if findings := [finding for finding in summary.findings if finding.cause == cause]:
            lines.append(f"\n{heading}:")
            for finding in findings:
                times = f" ({finding.count:,} times)" if finding.count > 1 else ""
                lines.append(f"  {finding.message}{times}")
    if summary.moves and not summary.findings:
        flat_out = "The server, or the round trip to it, set the pace."
        lines.append("\n" + ("The server kept up." if plan.interval else flat_out))
    return "\n".join(lines)
