"""Each month's standings, kept up as games come and go."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive.engines import upsert
from blackbeard_server.archive.schema import season_lines as lines
from blackbeard_server.archive.schema import season_tiers as tiers
from blackbeard_server.archive.schema import seats
from blackbeard_server.archive.sql import Sql
from blackbeard_server.table.state import Table

Place = tuple[int, str]
"""In a season's order: the score with its sign turned, and the player's id."""


class Tally(NamedTuple):
    """A player's line, or a change to it."""

    player: str
    season: str
    board: str
    score: int
    games: int


class Line(NamedTuple):
    rank: int
    player: str
    score: int
    games: int


def season_at(time: int) -> str:
    return f"{datetime.fromtimestamp(max(time, 0) // 1000, UTC):%Y-%m}"


async def add_tallies(connection: AsyncConnection, tallies: Sequence[Tally]) -> None:
    """The caller holds the write lock. A line that is left with no game goes."""
    if not tallies:
        return
    found = await connection.execute(
        select(lines).where(lines.c.player.in_({t.player for t in tallies}))
    )
    old = {(row.player, row.season, row.board): (row.behind, row.games) for row in found}
    new: dict[tuple[str, str, str], tuple[int, int]] = {}
    for tally in tallies:
        key = tally.player, tally.season, tally.board
        behind, games = new.get(key) or old.get(key) or (0, 0)
        new[key] = behind - tally.score, games + tally.games
    kept, gone, moved = [], [], Counter[tuple[str, str, int]]()
    for key, (behind, games) in new.items():
        player, season, board = key
        line = {"player": player, "season": season, "board": board}
        if key in old:
            moved[season, board, old[key][0]] -= 1
        if games > 0:
            moved[season, board, behind] += 1
            kept.append(line | {"behind": behind, "games": games})
        else:
            gone.append(line)
    if kept:
        insert = upsert(connection, lines)
        fresh = {"behind": insert.excluded.behind, "games": insert.excluded.games}
        await connection.execute(
            insert.on_conflict_do_update(index_elements=lines.primary_key, set_=fresh), kept
        )
    if gone:
        own = (column == bindparam(column.name) for column in lines.primary_key)
        await connection.execute(delete(lines).where(*own), gone)
    if counts := [dict(zip(tiers.c.keys(), (*t, n), strict=True)) for t, n in moved.items() if n]:
        insert = upsert(connection, tiers)
        summed = {"players": tiers.c.players + insert.excluded.players}
        await connection.execute(
            insert.on_conflict_do_update(index_elements=tiers.primary_key, set_=summed), counts
        )


async def take_back(connection: AsyncConnection, number: int, table: Table) -> None:
    """Takes the archived game of that number out of its season. A repeat does nothing."""
    scored = seats.c.game == number, seats.c.season_score.is_not(None)
    boards = [(seat.player and seat.player.lobby) or "" for seat in table.seats]
    tallies = [
        Tally(row.player, season_at(row.ended_at), boards[row.seat], -row.season_score, -1)
        for row in await connection.execute(select(seats).where(*scored))
    ]
    await add_tallies(connection, tallies)
    await connection.execute(update(seats).where(*scored).values(season_score=None))


async def tallies_of(connection: AsyncConnection, player_id: str) -> list[Tally]:
    """Newest first."""
    query = select(lines).where(lines.c.player == player_id).order_by(lines.c.season.desc())
    rows = await connection.execute(query)
    return [Tally(row.player, row.season, row.board, -row.behind, row.games) for row in rows]


class Seasons:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def page(
        self, season: str, board: str, after: Place | None, most: int, around: str | None = None
    ) -> list[Line]:
        """With `around`, that player is near its middle, if they have a line."""
        place = tuple_(lines.c.behind, lines.c.player)
        ours = select(lines.c.behind, lines.c.player, lines.c.games)
        ours = ours.where(lines.c.season == season, lines.c.board == board)
        query = ours.where(place > after) if after else ours
        async with self._sql.reading() as connection:
            if around and (
                own := (await connection.execute(ours.where(lines.c.player == around))).first()
            ):
                above = ours.where(place <= (own.behind, own.player))
                above = above.order_by(lines.c.behind.desc(), lines.c.player.desc())
                top = (await connection.execute(above.limit(most // 2))).all() or [own]
                query = ours.where(place >= (top[-1].behind, top[-1].player))
            rows = (
                await connection.execute(query.order_by(lines.c.behind, lines.c.player).limit(most))
            ).all()
            if not rows:
                return []
            sizes = select(tiers.c.behind, tiers.c.players)
            sizes = sizes.where(tiers.c.season == season, tiers.c.board == board)
            ahead = sizes.with_only_columns(func.sum(tiers.c.players))
            passed = await connection.scalar(ahead.where(tiers.c.behind < rows[0].behind)) or 0
            shown = tiers.c.behind.between(rows[0].behind, rows[-1].behind)
            sharing = {t.behind: t.players for t in await connection.execute(sizes.where(shown))}
        ranks = {}
        for behind in sorted({*sharing, *(row.behind for row in rows)}):
            ranks[behind], passed = passed + 1, passed + sharing.get(behind, 0)
        return [Line(ranks[row.behind], row.player, -row.behind, row.games) for row in rows]

    async def of_player(self, player_id: str) -> list[Tally]:
        async with self._sql.reading() as connection:
            return await tallies_of(connection, player_id)
