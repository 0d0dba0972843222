"""The archive's half of a void, and the note that keeps the other half from being forgotten."""

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive.games import Archived
from blackbeard_server.archive.schema import games, unfinished_voids
from blackbeard_server.archive.seasons import take_back
from blackbeard_server.archive.sql import COPYING_SECONDS, Sql
from blackbeard_server.table.state import Table

_MOST = 100


async def begin(sql: Sql, game: Archived, now: int) -> bool:
    """Makes it void here, once. True if the rest of the void has yet to be finished."""
    async with sql.writing() as connection:
        await mark(connection, game.number, game.table, now)
        unfinished = select(unfinished_voids).where(unfinished_voids.c.game == game.number)
        return await connection.scalar(unfinished) is not None


async def mark(connection: AsyncConnection, number: int, table: Table, now: int) -> None:
    """The caller holds the write lock. A repeat does nothing."""
    counting = games.c.number == number, games.c.voided_at.is_(None)
    if (await connection.execute(update(games).where(*counting).values(voided_at=now))).rowcount:
        await take_back(connection, number, table)
        await connection.execute(insert(unfinished_voids).values(game=number))


async def repeat_since(sql: Sql, time: int) -> None:
    """For an archive that was copied later than Redis, which may lack its half of those."""
    noted = select(unfinished_voids.c.game)
    voided = select(games.c.number).where(games.c.voided_at >= time, games.c.number.not_in(noted))
    async with sql.writing(COPYING_SECONDS) as connection:
        await connection.execute(insert(unfinished_voids).from_select(["game"], voided))


async def unfinished(sql: Sql) -> list[int]:
    async with sql.reading() as connection:
        return list(await connection.scalars(select(unfinished_voids).limit(_MOST)))


async def finish(sql: Sql, number: int) -> None:
    async with sql.writing() as connection:
        await connection.execute(delete(unfinished_voids).where(unfinished_voids.c.game == number))
