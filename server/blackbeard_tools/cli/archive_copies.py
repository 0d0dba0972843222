"""The archive's part in `backup` and `restore`."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from blackbeard_server.archive import copying, voids
from blackbeard_server.archive.engines import sqlite_file
from blackbeard_server.archive.sql import ArchiveAway, Sql
from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.store.backup.file import ArchivePart, Head
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.setting_values import SQLITE
from blackbeard_server.support.settings import Settings

_PART_BYTES = 1024 * 1024
_LONGEST_VOID_MS = 60_000
"""One that began this long before a backup may have been under way."""


def archive_file(settings: Settings) -> Path | None:
    """The folder's own counts even if it is out of use, since the server's settings may differ."""
    if settings.archive_url or settings.redis_url:
        file = sqlite_file(settings.archive_url)
        if file and not file.is_file():
            raise Failure(f"BLACKBEARD_ARCHIVE_URL names {file}, and there is no such file.")
        return file
    file = Folder(settings.data_dir).archive
    return file if file.exists() else None


def save_archive(file: Path, write: Callable[[ArchivePart], None]) -> int:
    """Gives how many games it has. One with none is left out."""
    with TemporaryDirectory(prefix=".blackbeard-backup-", dir=file.parent) as scratch:
        if count := copying.snapshot(file, copy := Path(scratch, "archive")):
            with copy.open("rb") as source:
                for data in iter(partial(source.read, _PART_BYTES), b""):
                    write(ArchivePart(data))
    return count


@asynccontextmanager
async def restoring_archive(
    head: Head, parts: Iterable[ArchivePart], url: str
) -> AsyncIterator[None]:
    """Refuses an archive that will not do before the block, and fills it after."""
    with TemporaryDirectory(prefix="blackbeard-restore-") as scratch:
        with (file := Path(scratch, "archive")).open("wb") as copy:
            copy.writelines(part.data for part in parts)
        source, target = Sql(f"{SQLITE}{file}"), Sql(url)
        try:
            await source.start()
            await target.start()
            needed = await copying.is_needed(source, target)
            yield
            if needed:
                await voids.repeat_since(source, head.at - _LONGEST_VOID_MS)
                await copying.copy_rows(source, target)
        except ArchiveAway:
            raise Failure("The archive is not answering, or is full. Restore again.") from None
        finally:
            await source.close()
            await target.close()
