"""`blackbeard play`."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import httpx
from platformdirs import user_data_path
from pydantic import ValidationError
from typer import Argument, Option, Typer

from blackbeard_client.errors import BlackbeardError
from blackbeard_protocol.view import TablePage
from blackbeard_server.process.configuration import PREFIX, read_settings
from blackbeard_server.process.embedded import running_url
from blackbeard_server.process.embedded.child import TETHER
from blackbeard_server.support.failure import Failure

app = Typer(add_completion=False)

_STOP_SECONDS = 15


@app.command()
def play(
    url: Annotated[
        str | None,
        Argument(metavar="[URL]", help="The server. Without it: the local one, or a private one."),
    ] = None,
    join: Annotated[
        str | None, Option(metavar="CODE", help="Go straight to the table with this code.")
    ] = None,
) -> None:
    """Play in the terminal."""
    # Imported here, so that `blackbeard --help` does not wait for Textual.
    from blackbeard_terminal.app import BlackbeardApp

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Failure("`blackbeard play` needs a terminal. Scripts can use blackbeard_client.")
    folder = user_data_path("blackbeard", appauthor=False) / "play"
    with ExitStack() as stack:
        url = url or local_server()
        private = url is None
        if url is None:
            print("Starting a private server. Its first start may fetch Valkey.", file=sys.stderr)
            url = stack.enter_context(private_server(folder))
        try:
            terminal = BlackbeardApp(url, folder / "profile.json", join=join, private=private)
        except BlackbeardError as error:
            raise Failure(str(error)) from error
        if trouble := terminal.run():
            raise Failure(trouble)
    sys.exit(terminal.return_code)


def local_server() -> str | None:
    """Where `blackbeard serve` would listen, if a Blackbeard server answers there."""
    settings = read_settings()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
    with suppress(httpx.HTTPError, httpx.InvalidURL, ValidationError):
        TablePage.model_validate_json(httpx.get(f"{url}/v1/tables", trust_env=False).content)
        return url
    return None


@contextmanager
def private_server(folder: Path) -> Iterator[str]:
    """Serves the games in `folder` on a free loopback port, for no longer than we live."""
    if _is_served(folder):
        raise Failure(
            "Another `blackbeard play` has the private server. Close it, "
            "or start `blackbeard serve` to play from several terminals."
        )
    log = folder / "server.log"
    serve = [sys.executable, "-m", "blackbeard_server", "serve", "--port", "0", "--data-dir"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with log.open("w") as output:
            server = subprocess.Popen(
                ["/bin/sh", "-c", TETHER, "blackbeard-private", *serve, folder],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
                # The user's settings are for `blackbeard serve`, and may name a host or a Redis.
                env={k: v for k, v in os.environ.items() if not k.upper().startswith(PREFIX)},
            )
    except OSError as error:
        raise Failure(f"Cannot start a private server: {error}. Give a server's URL.") from error
    with server:
        try:
            yield _await_address(server, log)
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(_STOP_SECONDS)


def _await_address(server: subprocess.Popen[bytes], log: Path) -> str:
    while server.poll() is None:
        if banner := re.search(r"(http://127\.0\.0\.1:\d+)\n", log.read_text(errors="replace")):
            return banner[1]
        time.sleep(0.05)
    last_line = log.read_text(errors="replace").strip().rpartition("\n")[-1]
    raise Failure(f"Cannot start a private server: {last_line.removeprefix('blackbeard: ')}")


def _is_served(folder: Path) -> bool:
    try:
        return bool(running_url(folder))
    except Failure:
        return False
