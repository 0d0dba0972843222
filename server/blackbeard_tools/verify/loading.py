"""Reads a record from a file, from stdin or from an address; and a tournament's pages."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from pydantic import ValidationError

from blackbeard_protocol.errors import quoted
from blackbeard_protocol.record import Record
from blackbeard_protocol.replies import Problem
from blackbeard_server.support.failure import Failure
from blackbeard_tools.verify.checking import read_record

RECORD_HELP = "A file, - for stdin, or a URL ending /v1/tables/ID/record. Up to 4 MiB."

_MOST_BYTES = 4 * 1024 * 1024
_TIMEOUT_SECONDS = 20
_MOST_TRIES = 10
"""A large tournament has more pages than a server gives one address at once."""


def load_record(source: str) -> Record:
    return read_record(_fetch(source) if "://" in source else _read(source))


def _read(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return _bounded([file.read(_MOST_BYTES + 1)])
    except OSError as error:
        raise Failure(f"Cannot read {path!r}: {error.strerror}.") from None


def tournament_address(source: str) -> str | None:
    """The tournament's own, if this is the address of one, or of its standings or a deal."""
    found = re.match(r"\s*(\S+://\S+?)/(?:v1/tournaments/|#tournament=)([^/?#&\s]+)", source)
    return found and f"{found[1]}/v1/tournaments/{found[2]}"


@contextmanager
def fetching_from(address: str) -> Iterator[Callable[[str], bytes]]:
    """For the many pages under a tournament's address."""
    with httpx.Client(timeout=_TIMEOUT_SECONDS) as client:
        try:
            yield lambda path: _get(client, address + path, "tournament")
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise Failure(f"This is not a tournament: see {quoted(field)}.") from None


def _fetch(url: str) -> bytes:
    with httpx.Client(timeout=_TIMEOUT_SECONDS) as client:
        return _get(client, url, "record")


def _get(client: httpx.Client, url: str, what: str) -> bytes:
    for _ in range(_MOST_TRIES):
        try:
            response = _follow(client, url)
            content = _bounded(response.iter_bytes())
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise Failure(f"Cannot fetch the {what}: {cause}.") from None
        if response.status_code != 429:
            break
        time.sleep(1)
    if not response.is_success:
        cause = ""
        with suppress(ValueError):
            cause = f": {Problem.model_validate_json(content).message[:200]!r}"
        raise Failure(f"Cannot fetch the {what}, as the server said {response.status_code}{cause}")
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
