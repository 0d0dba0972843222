"""`blackbeard verify`: was this game dealt and played fairly?"""

from collections.abc import Iterable
from typing import Annotated

import typer

from blackbeard_protocol.errors import quoted
from blackbeard_protocol.record import Record
from blackbeard_tools.verify.checking import check_record
from blackbeard_tools.verify.loading import RECORD_HELP, load_record

app = typer.Typer(add_completion=False)


@app.command()
def verify(
    record: Annotated[str, typer.Argument(help=RECORD_HELP)],
    seed_hash: Annotated[
        str | None, typer.Option(help="The seed hash that you saw at the table.")
    ] = None,
    entropy: Annotated[
        list[str] | None, typer.Option(help="The entropy that you sent to the table.")
    ] = None,
) -> None:
    """Replay a game's record: its seed, deals, plays and scores. Exits 1 at the first flaw."""
    game = load_record(record)
    check_record(game, seed_hash, entropy or ())
    print("\n".join(_findings(game, seed_hash is not None)))


def _findings(record: Record, hash_was_seen: bool) -> Iterable[str]:
    cards = sum(len(played.plays) for played in record.rounds)
    yield f"Verified table {quoted(record.table)}: its seed, deals, plays and scores agree."
    yield f"Rounds dealt: {len(record.rounds)}. Cards played: {cards}. Totals: {record.totals}."
    if hash_was_seen:
        yield "The seed's hash is the one that you saw."
    else:
        yield f"Compare the seed's hash with the one that you saw: {record.seed_hash}"
    if seats := [str(seat) for seat, entropy in enumerate(record.entropy) if entropy]:
        yield f"Seats that added entropy: {', '.join(seats)}."
    else:
        yield "No seat added entropy, so the deals came from the server's seed alone."
