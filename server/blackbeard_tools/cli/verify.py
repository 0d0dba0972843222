"""`blackbeard verify`: was this game dealt and played fairly?"""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import httpx
import typer

from blackbeard_protocol.errors import quoted
from blackbeard_protocol.record import Record
from blackbeard_protocol.replies import Problem
from blackbeard_server.support.failure import Failure
from blackbeard_tools.verify.checking import check_record, read_record

app = typer.Typer(add_completion=False)

_MOST_BYTES = 4 * 1024 * 1024
_TIMEOUT_SECONDS = 20


@app.command()
def verify(
    record: Annotated[
        str,
        typer.Argument(
            help="A file, - for stdin, or a URL ending /v1/tables/ID/record. Up to 4 MiB."
        ),
    ],
    seed_hash: Annotated[
        str | None, typer.Option(help="The seed hash that you saw at the table.")
    ] = None,
    entropy: Annotated[
        list[str] | None, typer.Option(help="The entropy that you sent to the table.")
    ] = None,
) -> None:
    """Replay a game's record: its seed, deals, plays and scores. Exits 1 at the first flaw."""
    game = read_record(_fetch(record) if "://" in record else _read(record))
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


def _read(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return _bounded([file.read(_MOST_BYTES + 1)])
    except OSError as error:
        raise Failure(f"Cannot read {path!r}: {error.strerror}.") from None


def _fetch(url: str) -> bytes:
    try:
        with httpx.Client(timeout=_TIMEOUT_SECONDS) as client:
            response = _follow(client, url)
            content = _bounded(response.iter_bytes())
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise Failure(f"Cannot fetch the record: {cause}.") from None
    if not response.is_success:
        cause = ""
        with suppress(ValueError):
            cause = f": {Problem.model_validate_json(content).message[:200]!r}"
        raise Failure(f"Cannot fetch the record, as the server said {response.status_code}{cause}")
    if response.headers.get("content-type", "").startswith("text/html"):
        raise Failure("That URL is a web page. A record's ends /v1/tables/ID/record.")
    return content


def _follow(client: httpx.Client, url: str) -> httpx.Response:
    """Left to itself, httpx would read the body of a redirect, whatever its size."""
    request = client.build_request("GET", url)
    for _ in range(client.max_redirects):
        response = client.send(request, stream=True)
        if response.next_request is None:
            _check_size(int(response.headers.get("content-length", 0)))
            if "," in response.headers.get("content-encoding", ""):
                # Each layer can grow a thousandfold before we see a byte.
                raise Failure("This is not a record, as it is compressed more than once.")
            return response
        response.close()
        request = response.next_request
    raise Failure("Cannot fetch the record: there are too many redirects.")


def _bounded(chunks: Iterable[bytes]) -> bytes:
    content = b""
    for chunk in chunks:
        content += chunk
        _check_size(len(content))
    return content


def _check_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise Failure(f"This is not a record, as it has over {_MOST_BYTES} bytes.")
