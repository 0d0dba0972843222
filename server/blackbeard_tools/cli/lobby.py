"""`blackbeard lobby`: who may seat their own users here."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.process.configuration import read_settings
from blackbeard_server.process.embedded import running_url
from blackbeard_server.store.lobbies.feed import Backlog
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.nodes.preflight import check_store, unusable
from blackbeard_server.store.redis.connect import describe
from blackbeard_server.store.redis.database import Database, Unavailable
from blackbeard_server.store.redis.errors import Rejected
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.logs import configure_logging

app = typer.Typer(
    help="Manage the lobbies that may seat their own users.",
    add_completion=False,
    no_args_is_help=True,
)

Answer = TypeVar("Answer")

Name = Annotated[str, typer.Argument(help="The lobby's name.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RedisUrl = Annotated[
    str | None, typer.Option(help="The server's Redis. Without it, a running embedded store.")
]
DataDir = Annotated[Path | None, typer.Option(help="The folder of that embedded store.")]


@app.command()
def add(
    name: Name,
    webhook: Annotated[str | None, typer.Option(help="The URL to post its notices to.")] = None,
    as_json: AsJson = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Add a lobby, and print its key and webhook secret this once."""
    _show_secrets(*_run(redis_url, data_dir, lambda r: r.add(name, webhook)), as_json)


@app.command("list")
def list_lobbies(
    as_json: AsJson = False, redis_url: RedisUrl = None, data_dir: DataDir = None
) -> None:
    """List the lobbies, each with its webhook's backlog and last error."""
    found = _run(redis_url, data_dir, Registry.all)
    if as_json:
        rows = [
            {"name": lobby.name, "webhook": lobby.webhook, "all_tables": bool(lobby.all_tables)}
            | {"self_erase": lobby.self_erase, "user_notices": lobby.user_notices}
            | backlog._asdict()
            for lobby, backlog in found
        ]
        print(json.dumps(rows))
    elif not found:
        print("There are no lobbies. Add one with `blackbeard lobby add NAME`.")
    else:
        width = max(len(lobby.name) for lobby, _ in found)
        for lobby, backlog in found:
            webhook = f"{lobby.webhook}  ({_state(backlog)})" if lobby.webhook else "no webhook"
            flags = {
                "all tables": lobby.all_tables,
                "no self-erase": not lobby.self_erase,
                "user notices": lobby.user_notices,
            }
            print(f"{lobby.name:{width}}", webhook, *filter(flags.get, flags), sep="  ")


@app.command()
def rotate(
    name: Name,
    keep_seconds: Annotated[
        int, typer.Option(min=0, max=30 * 24 * 3600, help="How long the old two stay good.")
    ] = 0,
    as_json: AsJson = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Replace a lobby's key and webhook secret. Its tokens, tables and feed stay."""
    lobby, key = _run(redis_url, data_dir, lambda r: r.rotate(name, keep_seconds))
    _show_secrets(lobby, key, as_json)
    if lobby.old:
        typer.echo(f"The old two stay good until {_time(lobby.old.until)}.", err=True)


@app.command("set")
def set_options(
    name: Name,
    all_tables: Annotated[
        bool | None,
        typer.Option(
            "--all-tables/--no-all-tables",
            help="Also give it notices of the tables that its users open or join themselves.",
        ),
    ] = None,
    self_erase: Annotated[
        bool | None,
        typer.Option("--self-erase/--no-self-erase", help="Let its users send DELETE /v1/me."),
    ] = None,
    user_notices: Annotated[
        bool | None,
        typer.Option(
            "--user-notices/--no-user-notices",
            help="Also give it a notice when one of its users is erased or reported.",
        ),
    ] = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Choose what a lobby hears of, and who erases its users. What you omit stays as it is."""
    given = {"self_erase": self_erase, "user_notices": user_notices}
    flags = {flag: on for flag, on in given.items() if on is not None}
    if all_tables is None and not flags:
        raise typer.BadParameter(
            "give --all-tables, --self-erase, --user-notices, or its opposite."
        )

    async def change(registry: Registry) -> Lobby:
        if all_tables is not None:
            await registry.set_all_tables(name, all_tables)
        return await registry.set_flags(name, **flags)

    lobby = _run(redis_url, data_dir, change)
    if all_tables is not None:
        tables = "every table where its users play" if all_tables else "the tables that it opens"
        print(f"{lobby.name} gets notices of {tables}.")
    if self_erase is not None:
        print(f"The users of {lobby.name} {'may' if self_erase else 'may not'} erase themselves.")
    if user_notices is not None:
        print(f"{lobby.name} is {'' if user_notices else 'not '}told of erased and reported users.")


@app.command()
def webhook(
    name: Name,
    url: Annotated[str, typer.Argument(help="The URL to post its notices to, or `none`.")],
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Set, move or stop a lobby's webhook. Unsent notices go there, and any pause ends."""
    address = None if url.lower() == "none" else url
    lobby = _run(redis_url, data_dir, lambda r: r.set_webhook(name, address))
    print(f"Notices for {lobby.name} go to {lobby.webhook or 'its feed alone'}")


@app.command()
def remove(name: Name, redis_url: RedisUrl = None, data_dir: DataDir = None) -> None:
    """Remove a lobby, and end its key, its tokens and its feed."""
    print(f"Removed {_run(redis_url, data_dir, lambda r: r.remove(name)).name}.")


def _state(backlog: Backlog) -> str:
    state = f"{backlog.unsent} unsent"
    if backlog.error_at:
        state += f"; last error {backlog.error} at {_time(backlog.error_at)}"
    if backlog.paused_until:
        state += f"; paused until {_time(backlog.paused_until)}"
    return state


def _time(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"


def _show_secrets(lobby: Lobby, key: str, as_json: bool) -> None:
    fields = {"name": lobby.name, "key": key, "webhook_secret": lobby.webhook_secret}
    if as_json:
        print(json.dumps(fields | {"webhook": lobby.webhook}))
    else:
        print("\n".join(f"{name}: {value}" for name, value in fields.items()))
        typer.echo("Keep both secrets now: they are not shown again.", err=True)


def _run(
    redis_url: str | None, data_dir: Path | None, work: Callable[[Registry], Awaitable[Answer]]
) -> Answer:
    settings = read_settings(redis_url=redis_url, data_dir=data_dir)
    # Logs go to stderr, which leaves stdout to the answer.
    configure_logging(settings.model_copy(update={"log_level": "error"}))
    url = settings.redis_url or running_url(settings.data_dir)

    async def run() -> Answer:
        database = Database(url, settings.replicas)
        try:
            await check_store(database, url)
            return await work(Registry(database))
        except Unavailable:
            advice = "See with `blackbeard lobby list` whether the change was made."
            raise Failure(f"Redis at {describe(url)} stopped answering. {advice}") from None
        except Rejected as refusal:
            raise unusable(url, refusal) from None
        finally:
            await database.close()

    return asyncio.run(run())
