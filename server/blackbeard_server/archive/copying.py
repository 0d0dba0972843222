"""Copies an archive: out of a SQLite file that is in use, and from that copy into any database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive.schema import games, metadata
from blackbeard_server.archive.sql import COPYING_SECONDS, Sql
from blackbeard_server.support.failure import Failure

_ROWS_AT_ONCE = 2000


def snapshot(file: Path, copy: Path) -> int:
    """The archive at one moment, for which its writers wait. Gives how many games it has."""
    try:
        with closing(sqlite3.connect(file, timeout=60)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
        with closing(sqlite3.connect(copy)) as made:
            if not made.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchone():
                return 0
            return int(made.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.Error as error:
        raise Failure(f"Cannot copy the archive {file}: {error}.") from None


async def is_needed(source: Sql, target: Sql) -> bool:
    """False if `target` already has the copy, as after a restore that was interrupted."""
    async with source.reading(COPYING_SECONDS) as ours, target.reading(COPYING_SECONDS) as theirs:
        wanted, found = await _extent(ours), await _extent(theirs)
    if found[0] and found != wanted:
        raise Failure(
            "The archive already has games, and nothing was changed. Use an empty one, or set "
            "BLACKBEARD_ARCHIVE_URL=none to restore all but the archive."
        )
    return not found[0]


async def copy_rows(source: Sql, target: Sql) -> None:
    """In one transaction, so that `target` has all or nothing."""
    async with source.reading(COPYING_SECONDS) as ours, target.writing(COPYING_SECONDS) as theirs:
        for table in metadata.sorted_tables:
            await theirs.execute(table.delete())
            async with ours.stream(select(table)) as rows:
                async for some in rows.mappings().partitions(_ROWS_AT_ONCE):
                    await theirs.execute(insert(table), [dict(row) for row in some])


async def _extent(connection: AsyncConnection) -> tuple[int, int | None]:
    count, last = (await connection.execute(select(func.count(), func.max(games.c.number)))).one()
    return count, last
