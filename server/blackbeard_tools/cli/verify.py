"""`blackbeard verify`: was this game dealt and played fairly?"""

from collections.abc import Iterable
from typing import Annotated

import typer

from blackbeard_protocol.errors import quoted
from blackbeard_protocol.record import Record
from blackbeard_server.support.failure import Failure
from blackbeard_tools.verify.checking import check_record
from blackbeard_tools.verify.loading import (
    RECORD_HELP,
    fetching_from,
    load_record,
    tournament_address,
)
from blackbeard_tools.verify.tournament import check_tournament

app = typer.Typer(add_completion=False)


@app.command()
def verify(
    record: Annotated[
        str, typer.Argument(help=f"{RECORD_HELP} Or a URL ending /v1/tournaments/ID.")
    ],
    seed_hash: Annotated[
        str | None, typer.Option(help="The seed hash that you saw before the end.")
    ] = None,
    entropy: Annotated[
        list[str] | None, typer.Option(help="The entropy that you sent to the table.")
    ] = None,
) -> None:
    """Replay a game's record, or check an ended tournament. Exits 1 at the first flaw."""
    if address := tournament_address(record):
        if entropy:
            raise Failure("A tournament's deals take no entropy: leave out --entropy.")
        with fetching_from(address) as fetch:
            tournament, results = check_tournament(fetch, seed_hash)
        id = quoted(tournament.tournament)
        print(f"Verified tournament {id}: its seed, deals and standings agree.")
        print(
            f"Entrants: {tournament.entrants}. Deals: {len(tournament.deals)}. Results: {results}."
        )
        print(_about_hash(tournament.seed_hash, seed_hash is not None))
        return
    game = load_record(record)
    check_record(game, seed_hash, entropy or ())
    print("\n".join(_findings(game, seed_hash is not None)))


def _about_hash(seed_hash: str, was_seen: bool) -> str:
    if was_seen:
        return "The seed's hash is the one that you saw."
    return f"Compare the seed's hash with the one that you saw: {seed_hash}"


def _findings(record: Record, hash_was_seen: bool) -> Iterable[str]:
    cards = sum(len(played.plays) for played in record.rounds)
    yield f"Verified table {quoted(record.table)}: its seed, deals, plays and scores agree."
    yield f"Rounds dealt: {len(record.rounds)}. Cards played: {cards}. Totals: {record.totals}."
    yield _about_hash(record.seed_hash, hash_was_seen)
    if seats := [str(seat) for seat, entropy in enumerate(record.entropy) if entropy]:
        yield f"Seats that added entropy: {', '.join(seats)}."
    else:
        yield "No seat added entropy, so the deals came from the server's seed alone."
