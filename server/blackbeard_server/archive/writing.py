"""Puts games in the archive, and takes them out. Each step is safe to repeat."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Table as SqlTable
from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from blackbeard_server.archive import values, voids
from blackbeard_server.archive.engines import upsert
from blackbeard_server.archive.names import note_names
from blackbeard_server.archive.schema import (
    erasures,
    games,
    hours,
    lobby_games,
    seats,
    unfinished_voids,
)
from blackbeard_server.archive.seasons import Tally, add_tallies, season_at, take_back
from blackbeard_server.archive.sql import BACKGROUND_SECONDS, Sql
from blackbeard_server.table.clock import HOUR
from blackbeard_server.table.state import Player, Table

NUMBERS_A_MILLISECOND = 1000

_Rows = dict[SqlTable, list[dict[str, Any]]]


class Sitter(NamedTuple):
    seat: int
    player: Player
    name: str | None
    """The one that they go by now; None if they have been erased since they sat down."""
    rating_change: int | None
    season_score: int | None


class Entry(NamedTuple):
    """A game on its way in."""

    table: Table
    value: bytes
    """From `values.pack`."""
    sitters: list[Sitter]
    lobbies: dict[str, bool]
    """Those that may hear of it, and whether it is each one's own."""


async def store(sql: Sql, entries: Sequence[Entry], now: int) -> int:
    """Gives how many were new. Of a game that is there already, only the value is replaced.

    One that Redis has as void becomes so here, and its void is then finished.
    """
    if not entries:
        return 0
    async with sql.writing(BACKGROUND_SECONDS) as connection:
        query = select(games)
        found = await connection.execute(
            query.where(games.c.table_id.in_([e.table.id for e in entries]))
        )
        known = {(row.table_id, row.created_at): row for row in found}
        fresh, changed = [], []
        for entry in entries:
            if (row := known.get((entry.table.id, entry.table.created_at))) is None:
                fresh.append(entry)
            elif row.ended_at != entry.table.since:
                # Redis went back to before its end, in a failover or a restore.
                await take_back(connection, row.number, entry.table)
                await remove(connection, [row.number])
                fresh.append(entry)
            elif row.value != entry.value:
                changed.append({"game": row.number, "value": entry.value})
                if entry.table.voided:
                    await voids.mark(connection, row.number, entry.table, now)
        if changed:
            await connection.execute(
                update(games).where(games.c.number == bindparam("game")), changed
            )
        if fresh:
            await _insert(connection, fresh, now)
    return len(fresh)


async def remove(connection: AsyncConnection, numbers: Sequence[int]) -> None:
    for column in seats.c.game, lobby_games.c.game, unfinished_voids.c.game, games.c.number:
        await connection.execute(delete(column.table).where(column.in_(numbers)))


async def _insert(connection: AsyncConnection, entries: Sequence[Entry], now: int) -> None:
    last = await connection.scalar(select(func.max(games.c.number))) or 0
    people = {sitter.player.id for entry in entries for sitter in entry.sitters}
    marks = await connection.execute(select(erasures).where(erasures.c.player.in_(people)))
    spared = {mark.player: mark.generation for mark in marks}
    rows: _Rows = defaultdict(list)
    tallies, named, spans = [], {}, dict[int, dict[str, int]]()
    for number, entry in enumerate(entries, max(last + 1, now * NUMBERS_A_MILLISECOND)):
        table, ended_at = entry.table, entry.table.since
        _add_game(rows, number, entry, now)
        spans.setdefault(ended_at // HOUR, {"first": number})["last"] = number
        for sitter in entry.sitters:
            player, person, score = sitter.player, None, None
            if sitter.name is not None and player.generation >= spared.get(player.id, 0):
                person, score = (
                    values.person_of(player),
                    None if table.voided else sitter.season_score,
                )
                named[player.id] = sitter.name, ended_at
            if score is not None:
                tallies.append(Tally(player.id, season_at(ended_at), player.lobby or "", score, 1))
            rows[seats].append(
                {
                    "game": number,
                    "seat": sitter.seat,
                    "player": player.id,
                    "generation": player.generation,
                    "ended_at": ended_at,
                    "person": person,
                    "rating_change": sitter.rating_change,
                    "season_score": score,
                }
            )
    for target, its_rows in rows.items():
        await connection.execute(insert(target), its_rows)
    await _widen_hours(connection, [{"hour": hour, **span} for hour, span in spans.items()])
    await note_names(connection, named)
    await add_tallies(connection, tallies)


def _add_game(rows: _Rows, number: int, entry: Entry, now: int) -> None:
    table = entry.table
    rows[games].append(
        {
            "number": number,
            "table_id": table.id,
            "created_at": table.created_at,
            "ended_at": table.since,
            "voided_at": now if table.voided else None,
            "value": entry.value,
        }
    )
    if table.voided:
        rows[unfinished_voids].append({"game": number})
    for lobby, own in entry.lobbies.items():
        rows[lobby_games].append(
            {"lobby": lobby, "own": own, "game": number, "ended_at": table.since}
        )


async def _widen_hours(connection: AsyncConnection, spans: list[dict[str, int]]) -> None:
    add = upsert(connection, hours)
    wider = {"last": add.excluded.last}
    await connection.execute(add.on_conflict_do_update(index_elements=["hour"], set_=wider), spans)
