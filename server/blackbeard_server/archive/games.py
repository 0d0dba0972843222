"""Reads archived games."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Select, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive import values
from blackbeard_server.archive.schema import games, hours, lobby_games, seats
from blackbeard_server.archive.sql import Sql
from blackbeard_server.table.clock import HOUR
from blackbeard_server.table.state import Table

END_OF_TIME = 10**14


class Archived(NamedTuple):
    number: int
    table: Table
    timeline: str
    """As `store/tables/timeline.py` packs it."""
    rating_changes: dict[int, int | None]
    """What it really did to the rating at each person's seat."""
    voided_at: int | None


class Selection(NamedTuple):
    """Which games to give. With no field set, it is all."""

    since: int = 0
    until: int = END_OF_TIME
    """The first `ended_at` that is left out."""
    player: str | None = None
    lobby: str | None = None
    all_tables: bool = False


class Games:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def newest(self, table_id: str) -> Archived | None:
        """A key can give its id to one table after another."""
        if not (table_id.isascii() and table_id.isalnum()):
            return None
        query = select(games.c.number).where(games.c.table_id == table_id)
        found = await self._read(query.order_by(games.c.created_at.desc()).limit(1))
        return found[0] if found else None

    async def numbered(self, numbers: Sequence[int]) -> list[Archived]:
        """In that order. Other work gets its turn between one game and the next."""
        if not numbers:
            return []
        async with self._sql.reading() as connection:
            # The seats first, so that a game which is pruned meanwhile is left out whole.
            sitters = await connection.execute(select(seats).where(seats.c.game.in_(numbers)))
            rows = await connection.execute(select(games).where(games.c.number.in_(numbers)))
        by_game, found = defaultdict(list), {}
        for sitter in sitters:
            by_game[sitter.game].append(sitter)
        for row in rows:
            people = {each.seat: each.person for each in by_game[row.number]}
            changes = {each.seat: each.rating_change for each in by_game[row.number]}
            table, timeline = values.unpack(row.table_id, row.value, people)
            table = replace(table, voided=row.voided_at is not None)
            found[row.number] = Archived(row.number, table, timeline, changes, row.voided_at)
            await asyncio.sleep(0)
        return [found[number] for number in numbers if number in found]

    async def known(self, table_ids: Sequence[str]) -> dict[tuple[str, int], int]:
        """The number of each game with one of those ids, by its id and `created_at`."""
        query = select(games.c.table_id, games.c.created_at, games.c.number)
        async with self._sql.reading() as connection:
            rows = await connection.execute(query.where(games.c.table_id.in_(table_ids)))
        return {(table_id, created_at): number for table_id, created_at, number in rows}

    async def page(self, wanted: Selection, after: int, most: int) -> tuple[list[Archived], int]:
        """The games after that number, and the number to go on from."""
        span = hours.c.hour.between(wanted.since // HOUR, wanted.until // HOUR)
        async with self._sql.reading() as connection:
            if wanted.since or wanted.until < END_OF_TIME:
                ends = select(func.min(hours.c.first), func.max(hours.c.last)).where(span)
                first, last = (await connection.execute(ends)).one()
            else:
                first, last = 0, await connection.scalar(select(func.max(games.c.number)))
            if last is None or last <= after:
                return [], after
            numbers = await _numbers(connection, wanted, max(first, after + 1), last, most)
        return await self.numbered(numbers), numbers[-1] if len(numbers) == most else last

    async def of_player(self, player_id: str, before: tuple[int, str], most: int) -> list[Archived]:
        """Newest first, from the one that follows that `ended_at` and id."""
        return await self._read(
            select(seats.c.game)
            .join(games, games.c.number == seats.c.game)
            .where(seats.c.player == player_id, seats.c.person.is_not(None))
            .where(seats.c.ended_at <= before[0])
            .where(tuple_(seats.c.ended_at, games.c.table_id) < before)
            .order_by(seats.c.ended_at.desc(), games.c.table_id.desc())
            .limit(most)
        )

    async def _read(self, numbers: Select[Any]) -> list[Archived]:
        async with self._sql.reading() as connection:
            found = (await connection.scalars(numbers)).all()
        return await self.numbered(found)


async def _numbers(
    connection: AsyncConnection, wanted: Selection, first: int, last: int, most: int
) -> list[int]:
    # Each `+ 0` keeps the planner from the index that would make it read and sort a whole span.
    ours, kinds = lobby_games.c.lobby == wanted.lobby, {True, not wanted.all_tables}
    queries: list[Select[Any]]
    if wanted.player is not None:
        number, ended_at = seats.c.game + 0, seats.c.ended_at + 0
        query = select(number).where(seats.c.player == wanted.player, seats.c.person.is_not(None))
        if wanted.lobby is not None:
            heard = ours, lobby_games.c.own.in_(kinds), lobby_games.c.game == seats.c.game
            query = query.where(select(1).where(*heard).limit(1).scalar_subquery() == 1)
        queries = [query]
    elif wanted.lobby is not None:
        number, ended_at = lobby_games.c.game, lobby_games.c.ended_at + 0
        queries = [select(number).where(ours, lobby_games.c.own == own) for own in kinds]
    else:
        number, ended_at = games.c.number, games.c.ended_at + 0
        queries = [select(number)]
    within = number.between(first, last), ended_at >= wanted.since, ended_at < wanted.until
    found: list[int] = []
    for query in queries:
        found += await connection.scalars(query.where(*within).order_by(number).limit(most))
    return sorted(found)[:most]
