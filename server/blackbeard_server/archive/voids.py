"""The archive's half of a void, and the note that keeps the other half from being forgotten."""

from sqlalchemy import delete, insert, select, update

from blackbeard_server.archive.games import Archived
from blackbeard_server.archive.schema import games, seats, unfinished_voids
from blackbeard_server.archive.seasons import Tally, add_tallies, season_at
from blackbeard_server.archive.sql import Sql

_MOST = 100


async def begin(sql: Sql, game: Archived, now: int) -> bool:
    """Makes it void here, once. True if the rest of the void has yet to be finished."""
    number, scored = game.number, seats.c.season_score.is_not(None)
    async with sql.writing() as connection:
        counting = games.c.number == number, games.c.voided_at.is_(None)
        marked = await connection.execute(update(games).where(*counting).values(voided_at=now))
        if not marked.rowcount:
            unfinished = select(unfinished_voids).where(unfinished_voids.c.game == number)
            return await connection.scalar(unfinished) is not None
        boards = [(seat.player and seat.player.lobby) or "" for seat in game.table.seats]
        tallies = [
            Tally(row.player, season_at(row.ended_at), boards[row.seat], -row.season_score, -1)
            for row in await connection.execute(select(seats).where(seats.c.game == number, scored))
        ]
        await add_tallies(connection, tallies)
        await connection.execute(
            update(seats).where(seats.c.game == number).values(season_score=None)
        )
        await connection.execute(insert(unfinished_voids).values(game=number))
    return True


async def unfinished(sql: Sql) -> list[int]:
    async with sql.reading() as connection:
        return list(await connection.scalars(select(unfinished_voids).limit(_MOST)))


async def finish(sql: Sql, number: int) -> None:
    async with sql.writing() as connection:
        await connection.execute(delete(unfinished_voids).where(unfinished_voids.c.game == number))
