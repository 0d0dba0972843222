"""`blackbeard arena`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer
from msgspec import to_builtins
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from blackbeard_protocol.fields import JokerThenPirate
from blackbeard_server.game.rules import Rules
from blackbeard_server.support.failure import Failure
from blackbeard_tools.arena.match import Foul, Match, Result
from blackbeard_tools.arena.running import play_match, usable_cores
from blackbeard_tools.arena.standings import Estimate, Standing, standings

app = typer.Typer(add_completion=False)


@app.command()
def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="Each is random, easy, normal, hard, module:function or file.py:function. "
            "The last takes all the seats that are left. One bot alone plays against normal.",
            show_default=False,
        ),
    ],
    seats: Annotated[
        int | None,
        typer.Option(min=3, max=6, help="Seats at the table.", show_default="4, or one a bot"),
    ] = None,
    deals: Annotated[
        int, typer.Option(min=2, max=100_000, help="Deals, each played once from every seat.")
    ] = 200,
    rounds: Annotated[
        int, typer.Option(min=1, max=12, help="Rounds in a game. Above 1, wins are shown too.")
    ] = 1,
    seed: Annotated[int, typer.Option(help="The same seed gives the same match.")] = 1,
    joker_then_pirate: Annotated[
        JokerThenPirate, typer.Option(help="What a Pirate after a Joker lead starts.")
    ] = "cannon_fire",
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to play in.", show_default="one a core")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report in JSON.")] = False,
) -> None:
    """Play bots against each other, with no server."""
    if len(bots) == 1:
        bots = [*bots, "normal"]
    seats = seats or min(max(len(bots), 4), 6)
    if len(bots) > seats:
        raise Failure(f"{len(bots)} bots cannot sit in {seats} seats")
    rules = Rules(joker_then_pirate=joker_then_pirate)
    match = Match(tuple(bots), seats, deals, seed, rules, rounds)
    try:
        results = standings(match, _play(match, min(workers or usable_cores(), deals)))
    except Foul as foul:
        _report_foul(foul, as_json)
        raise Failure(f"{foul.bot} {foul.problem} in deal {foul.deal} of seed {seed}") from None
    if as_json:
        report = asdict(match) | {"bots": [asdict(standing) for standing in results]}
        report |= to_builtins(report.pop("rules"))
        print(json.dumps(report, indent=2))
    else:
        _print_table(match, results)


def _play(match: Match, workers: int) -> list[list[Result]]:
    console = Console(stderr=True)
    if console.is_terminal:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, transient=True) as progress:
            return list(
                progress.track(play_match(match, workers), match.deals, description="Deals")
            )
    # A log gets a line for each tenth, in place of a bar.
    played = []
    for results in play_match(match, workers):
        played.append(results)
        if len(played) % max(match.deals // 10, 1) == 0:
            typer.echo(f"{len(played)}/{match.deals} deals", err=True)
    return played


def _print_table(match: Match, results: list[Standing]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("bot", overflow="fold")
    for heading in ("seats", "points a round", "over the others"):
        table.add_column(heading, justify="right", no_wrap=True)
    for result in results:
        table.add_row(
            Text(result.bot), str(result.seats), _cell(result.points), _cell(result.ratio)
        )
    Console().print(table)
    if match.rounds > 1:
        print()
        for result in results:
            wins, lead = _cell(result.wins, ".1%"), _cell(result.lead, "+.0f")
            print(f"{result.bot} wins {wins} of games. Rating over the others: {lead}.")
    print(
        f"\n{match.deals} deals from each of {match.seats} seats, seed {match.seed}. "
        "Fewer points is better; 95% intervals in brackets."
    )


def _cell(estimate: Estimate, form: str = ".2f") -> str:
    mean, low, high = ("inf" if x is None else f"{x:{form}}" for x in asdict(estimate).values())
    return f"{mean} ({low} to {high})"


def _report_foul(foul: Foul, as_json: bool) -> None:
    view, you = foul.view, foul.you
    position = {"view": view.model_dump(mode="json"), "you": you.model_dump(mode="json")}
    if as_json:
        print(json.dumps({"foul": asdict(foul) | position}, indent=2))
        return
    assert view.trick is not None
    lines = [
        f"Seat {you.seat}, trick {len(view.tricks) + 1}",
        f"  trick  {' '.join(view.trick.cards) or '(to lead)'}",
        f"  hand   {' '.join(you.hand)}",
        f"  legal  {' '.join(you.legal)}",
        "Add --json for the whole of `view` and `you`.",
    ]
    typer.echo((foul.traceback or "") + "\n".join(lines), err=True)
