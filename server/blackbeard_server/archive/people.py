"""What the archive holds of each player: their past names, whom they sat with, and erasing them."""

import json

from sqlalchemy import delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive.engines import upsert
from blackbeard_server.archive.schema import erasures, names, seats, tournaments
from blackbeard_server.archive.seasons import Tally, add_tallies, season_at, tallies_of
from blackbeard_server.archive.sql import Sql
from blackbeard_server.store.players.erasures import Erasure

_SEATS_AT_ONCE = 500


class People:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def names_of(self, player_id: str) -> list[str]:
        query = select(seats.c.person).distinct().where(seats.c.player == player_id)
        async with self._sql.reading() as connection:
            people = await connection.scalars(query)
        return sorted({json.loads(person)["name"] for person in people if person})

    async def companions(self, player_id: str, since: int, most: int) -> list[tuple[str, int]]:
        """Each one's id, and the games that they shared since then."""
        other, games = seats.alias(), func.count()
        query = (
            select(other.c.player, games)
            .select_from(seats.join(other, other.c.game == seats.c.game))
            .where(seats.c.player == player_id, seats.c.ended_at >= since)
            .where(other.c.seat != seats.c.seat)
            .where(seats.c.person.is_not(None), other.c.person.is_not(None))
            .group_by(other.c.player)
            .order_by(games.desc(), other.c.player)
            .limit(most)
        )
        async with self._sql.reading() as connection:
            return [(player, count) for player, count in await connection.execute(query)]

    async def erase(self, erasure: Erasure, at: int) -> None:
        """It spares the games of a lobby's user who has come back since `at`."""
        named = seats.c.player == erasure.player_id, seats.c.person.is_not(None)
        # By time as well, since a profile that lapsed counts its generations from 0 again.
        before = or_(seats.c.generation < erasure.generation, seats.c.ended_at < at)
        due = select(seats.c.game, seats.c.ended_at).where(*named, before)
        due, reached = due.order_by(seats.c.ended_at).limit(_SEATS_AT_ONCE), 0
        # In batches, or a bot's 100,000 games would outlast every transaction.
        while True:
            async with self._sql.writing() as connection:
                await _mark(connection, erasure, at)
                found = (await connection.execute(due.where(seats.c.ended_at >= reached))).all()
                some = update(seats).where(*named, seats.c.game.in_([row.game for row in found]))
                await connection.execute(some.values(person=None, season_score=None))
                if len(found) < _SEATS_AT_ONCE:
                    await _erase_the_rest(connection, erasure, at)
                    return
            reached = found[-1].ended_at


async def _mark(connection: AsyncConnection, erasure: Erasure, at: int) -> None:
    mark = {"generation": erasure.generation, "at": at}
    await connection.execute(
        upsert(connection, erasures)
        .values(player=erasure.player_id, **mark)
        .on_conflict_do_update(index_elements=["player"], set_=mark, where=erasures.c.at <= at)
    )


async def _erase_the_rest(connection: AsyncConnection, erasure: Erasure, at: int) -> None:
    """Only the seats that are spared still have a name."""
    player_id = erasure.player_id
    made = tournaments.c.director == player_id, tournaments.c.created_at < at
    await connection.execute(update(tournaments).where(*made).values(name=None))
    named = seats.c.player == player_id, seats.c.person.is_not(None)
    query = select(seats.c.ended_at, seats.c.season_score).where(*named)
    if not (spared := (await connection.execute(query)).all()):
        await connection.execute(delete(names).where(names.c.player == player_id))
    tallies = [
        line._replace(score=-line.score, games=-line.games)
        for line in await tallies_of(connection, player_id)
    ]
    tallies += [
        Tally(player_id, season_at(ended_at), erasure.lobby or "", score, 1)
        for ended_at, score in spared
        if score is not None
    ]
    await add_tallies(connection, tallies)
