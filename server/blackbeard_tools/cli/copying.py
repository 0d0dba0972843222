"""What `backup` and `restore` share."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from typer import Option

from blackbeard_server.process.configuration import read_settings
from blackbeard_server.store.nodes.preflight import check_redis, unusable
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.redis.errors import Rejected, Unavailable
from blackbeard_server.store.redis.rights import TO_BACK_UP
from blackbeard_server.support.logs import configure_logging
from blackbeard_server.support.settings import Settings

Answer = TypeVar("Answer")
PIPE = "-"
"""In place of a file: standard output, or input."""

RedisUrl = Annotated[
    str | None, Option(metavar="URL", help="A Redis, Sentinel or Cluster. Else the embedded store.")
]
DataDir = Annotated[str | None, Option(metavar="DIR", help="The embedded store's folder.")]


def settings_for(redis_url: str | None, data_dir: str | None) -> Settings:
    settings = read_settings(redis_url=redis_url, data_dir=data_dir)
    configure_logging(settings.model_copy(update={"log_level": "warning"}))
    return settings


def with_store(url: str, replicas: int, work: Callable[[Database], Awaitable[Answer]]) -> Answer:
    async def run() -> Answer:
        database = Database(url, replicas)
        try:
            await check_redis(database, url, TO_BACK_UP)
            return await work(database)
        except (Unavailable, Rejected) as refusal:
            raise unusable(url, refusal) from None
        finally:
            await database.close()

    return asyncio.run(run())


def progress_bars() -> Progress:
    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    return Progress(*columns, console=Console(stderr=True))


def tables(count: int) -> str:
    return f"{count:,} table{'' if count == 1 else 's'}"


def path_of(file: str) -> Path:
    return Path(file).expanduser().resolve()
