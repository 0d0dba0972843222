"""`blackbeard review`: where did a seat's points go?"""

import json
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.record import Record
from blackbeard_protocol.review import Review, ReviewedCard
from blackbeard_server.coach.choices import SeatsRound, choices_in
from blackbeard_server.coach.estimate import numba_fault
from blackbeard_server.coach.rounds import rounds_in
from blackbeard_server.coach.verdicts import judge
from blackbeard_server.support.failure import Failure
from blackbeard_tools.verify.checking import check_plays
from blackbeard_tools.verify.loading import RECORD_HELP, load_record

app = typer.Typer(add_completion=False)


@app.command()
def review(
    record: Annotated[str, typer.Argument(help=RECORD_HELP)],
    seat: Annotated[int, typer.Option(min=0, help="The seat to judge, counted from 0.")],
    number: Annotated[
        int | None, typer.Option("--round", min=1, help="Only this round, counted from 1.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report every choice, in JSON.")] = False,
) -> None:
    """Estimate what each of a seat's cards cost, by what it knew then. It needs no server."""
    if fault := numba_fault():
        raise Failure(f"The coach's search needs Numba, which does not load here ({fault}).")
    game = load_record(record)
    check_plays(game)
    if seat >= len(game.seats):
        raise Failure(f"--seat: this game has seats 0 to {len(game.seats) - 1}.")
    rounds = rounds_in(game, seat)
    if not rounds:
        raise Failure("No card was played in this game.")
    if number is not None and number > len(rounds):
        raise Failure(f"--round: this game has rounds 1 to {len(rounds)}.")
    reviews = _review([played for played in rounds if number in (None, played.number)])
    if as_json:
        report = {"table": game.table, "seat": seat, "rounds": [r.model_dump() for r in reviews]}
        print(json.dumps(report, indent=2))
    else:
        _print(game, seat, reviews)


def _review(rounds: list[SeatsRound]) -> list[Review]:
    choices = {played.number: list(choices_in(played)) for played in rounds}
    console, reviews = Console(stderr=True), []
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Cards", total=sum(map(len, choices.values())))
        for number, own in choices.items():
            cards = []
            for choice in own:
                cards.append(judge(choice))
                bar.advance(task)
            reviews.append(Review(round=number, cards=cards))
            if not console.is_terminal:  # A log gets lines, in place of a bar.
                typer.echo(f"{len(reviews)}/{len(rounds)} rounds", err=True)
    return reviews


def _print(game: Record, seat: int, reviews: list[Review]) -> None:
    cards = [card for review in reviews for card in review.cards]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in ("round", "trick", "after", "played", "best", "cost", "verdict", "why"):
        numeric = heading in ("round", "trick", "cost")
        table.add_column(
            heading, justify="right" if numeric else "left", no_wrap=heading != "after"
        )
    for card in cards:
        if card.verdict != "good":
            table.add_row(*_row(game, card), style="bold" if card.verdict == "mistake" else None)
    if table.rows:
        Console().print(table)
        print()
    verdicts = [card.verdict for card in cards]
    print(
        f"Seat {seat}. Choices: {len(cards)}. Mistakes: {verdicts.count('mistake')}. "
        f"Inaccuracies: {verdicts.count('inaccuracy')}."
    )
    lost = sum(card.cost for card in cards)
    print(f"Points lost by all its choices, as a model estimates: {lost:.1f}.")


def _row(game: Record, card: ReviewedCard) -> list[str]:
    rounds_before, place = divmod(card.turn, len(DECK))
    tricks_before, in_trick = divmod(place, len(game.seats))
    before = game.rounds[rounds_before].plays[place - in_trick : place]
    return [
        str(rounds_before + 1),
        str(tricks_before + 1),
        " ".join(play.card for play in before) or "(lead)",
        card.card,
        card.best,
        f"{card.cost:.2f}",
        card.verdict,
        (card.why or "").replace("_", " "),
    ]
