"""Deletes what is past keeping, in batches so small that no other writer waits long."""

import asyncio

from sqlalchemy import ColumnElement, Table, bindparam, delete, select

from blackbeard_server.archive import schema
from blackbeard_server.archive.seasons import season_at
from blackbeard_server.archive.sql import Sql
from blackbeard_server.archive.writing import remove
from blackbeard_server.table.clock import HOUR

DAY = 24 * HOUR
MARK_DAYS = 90
"""How long an erasure's mark stays: less than the year after which a profile starts afresh."""

_BATCH = 200
_REST_SECONDS = 0.02


def oldest_kept(now: int, days: int) -> int:
    """The first `ended_at` that is kept."""
    return max(now - days * DAY, 0) if days else 0


async def prune(sql: Sql, now: int, days: int) -> None:
    await delete_in_batches(sql, schema.erasures, schema.erasures.c.at < now - MARK_DAYS * DAY)
    if not (oldest := oldest_kept(now, days)):
        return
    games = schema.games
    old = select(games.c.number).where(games.c.ended_at < oldest).order_by(games.c.ended_at)
    while True:
        async with sql.reading() as connection:
            numbers = list(await connection.scalars(old.limit(_BATCH)))
        if not numbers:
            break
        async with sql.writing() as connection:
            await remove(connection, numbers)
        await asyncio.sleep(_REST_SECONDS)
    await delete_in_batches(sql, schema.hours, schema.hours.c.hour < oldest // HOUR)
    await delete_in_batches(sql, schema.names, schema.names.c.seen_at < oldest)
    for table in schema.season_lines, schema.season_tiers:
        await delete_in_batches(sql, table, table.c.season < season_at(oldest))


async def delete_in_batches(sql: Sql, table: Table, old: ColumnElement[bool]) -> None:
    """An index should serve the condition."""
    key = table.primary_key.columns
    one = delete(table).where(old, *(column == bindparam(column.name) for column in key))
    while True:
        async with sql.reading() as connection:
            rows = (await connection.execute(select(*key).where(old).limit(_BATCH))).all()
        if not rows:
            return
        async with sql.writing() as connection:
            await connection.execute(one, [row._asdict() for row in rows])
        await asyncio.sleep(_REST_SECONDS)
