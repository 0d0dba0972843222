"""`blackbeard restore`."""

import asyncio
import sys
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import UTC, datetime
from hashlib import file_digest
from io import BufferedRandom, BufferedReader
from os import fstat
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Annotated

from typer import Argument, Option, Typer

from blackbeard_server.process.embedded import embedded_store
from blackbeard_server.process.embedded.archive import archive_url_for
from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.store.backup import restoring
from blackbeard_server.store.backup.file import ArchivePart, read, read_all
from blackbeard_server.store.redis.connect import describe
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables.codec import FORMAT
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings
from blackbeard_tools.cli import copying
from blackbeard_tools.cli.archive_copies import restoring_archive

app = Typer(add_completion=False)


@app.command()
def restore(
    file: Annotated[str, Argument(help="A file that `backup` wrote, or - for standard input.")],
    redis_url: copying.RedisUrl = None,
    data_dir: copying.DataDir = None,
    only_archive: Annotated[
        bool, Option("--only-archive", help="Restore just its archive, to BLACKBEARD_ARCHIVE_URL.")
    ] = False,
) -> None:
    """Put a backup into an empty store of any kind, on which no server is running."""
    settings, path = copying.settings_for(redis_url, data_dir), copying.path_of(file)
    if file == copying.PIPE:
        print(_restore_from_pipe(settings, only_archive))
        return
    if not path.is_file():
        raise Failure(f"{path} is not a file. Give one that `blackbeard backup` wrote.")
    try:
        with path.open("rb") as source:
            print(_restore(source, path, settings, only_archive))
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from None


def _restore_from_pipe(settings: Settings, only_archive: bool) -> str:
    """A backup is read twice, so it is kept in a file that has no name."""
    if sys.stdin.isatty():
        raise Failure("Send the backup to standard input, or give its file's name.")
    try:
        with TemporaryFile() as kept:
            copyfileobj(sys.stdin.buffer, kept)
            kept.seek(0)
            return _restore(kept, "The backup on standard input", settings, only_archive)
    except OSError as error:
        raise Failure(
            f"Cannot keep standard input in a temporary file: {error.strerror}."
        ) from None


def _restore(
    source: BufferedReader | BufferedRandom,
    path: Path | str,
    settings: Settings,
    only_archive: bool,
) -> str:
    size = fstat(source.fileno()).st_size
    with copying.progress_bars() as bars:
        head, contents = read_all(bars.wrap_file(source, size, description="Checking"), path)
        if int(head.facts["format"]) > FORMAT:
            raise Failure(f"{path} was made by a later release. Upgrade Blackbeard.")
        count, has_archive = 0, False
        for each in contents:
            if isinstance(each, ArchivePart):
                has_archive = True
            else:
                count += each.is_table
    source.seek(0)
    digest = file_digest(source, "sha256").hexdigest()

    def with_archive(url: str) -> AbstractAsyncContextManager[None]:
        if url == "none" or not has_archive:
            return nullcontext()
        source.seek(0)
        parts = (each for each in read_all(source, path)[1] if isinstance(each, ArchivePart))
        return restoring_archive(head, parts, url)

    async def write_archive(url: str) -> None:
        async with with_archive(url):
            pass

    if only_archive:
        if not has_archive:
            raise Failure(f"{path} has no archive.")
        if settings.archive_url is None or settings.archive_url == "none":
            raise Failure("--only-archive needs BLACKBEARD_ARCHIVE_URL.")
        asyncio.run(write_archive(settings.archive_url))
        return "Restored the archive."

    async def write(database: Database) -> None:
        async with with_archive(archive_url):
            await restoring.begin(database, where, digest)
        source.seek(0)
        with copying.progress_bars() as bars:
            _, pieces = read(bars.wrap_file(source, size, description="Restoring"), path)
            await restoring.fill(database, head, pieces)

    given = settings.redis_url
    where = describe(given) if given else str(Folder(settings.data_dir).data_dir)
    with nullcontext(given) if given else embedded_store(settings.data_dir) as url:
        archive_url = archive_url_for(settings)
        copying.with_store(url, settings.replicas if given else 0, write)
    made = f"{datetime.fromtimestamp(head.at / 1000, UTC):%Y-%m-%d %H:%M:%S} UTC"
    said = f"Restored {copying.tables(count)}, with the players and lobbies of {made}, to {where}."
    if has_archive and archive_url == "none":
        said += " Its archive was left out: set BLACKBEARD_ARCHIVE_URL, and add --only-archive."
    elif has_archive:
        said += " Its archive is restored too."
    return said
