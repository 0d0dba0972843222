"""Ended tournaments. They are read and ranked through the same calls as in Redis."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Select, delete, func, insert, select, update

from blackbeard_server.archive.engines import upsert
from blackbeard_server.archive.pruning import delete_in_batches
from blackbeard_server.archive.schema import erasures, tournaments
from blackbeard_server.archive.schema import tournament_fields as fields
from blackbeard_server.archive.schema import tournament_lines as lines
from blackbeard_server.archive.sql import Sql
from blackbeard_server.store.tournaments.tournaments import Head

_PRUNED_AT_ONCE = 100


class ArchivedTournaments:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def head(self, id: str) -> Head | None:
        whole = tournaments.c.id == id, tournaments.c.ranked.is_not(None)
        rows = await self._read(select(tournaments).where(*whole)) if id.isprintable() else []
        if not rows:
            return None
        [row] = rows
        state = json.dumps(json.loads(row.state) | {"name": row.name}).encode()
        counts = row.entries, row.entrants, row.sheets, row.changes
        return Head(state, "", *counts, archived=row.changes, ranked=row.ranked)

    async def fields(self, id: str, names: Sequence[str]) -> list[bytes | None]:
        wanted = fields.c.tournament == id, fields.c.field.in_(filter(str.isprintable, names))
        found = dict(await self._read(select(fields.c.field, fields.c.value).where(*wanted)))
        return [found.get(name) for name in names]

    async def lines(self, id: str, start: str, most: int, backwards: bool = False) -> list[bytes]:
        line = lines.c.line
        query = _standings(id).where(line < start if backwards else line >= start)
        rows = await self._read(query.order_by(line.desc() if backwards else line).limit(most))
        return [row.line.encode() for row in rows]

    async def line_of(self, id: str, player_id: str) -> bytes | None:
        rows = await self._read(_standings(id).where(lines.c.player == player_id))
        return rows[0].line.encode() if rows else None

    async def begin(self, id: str, head: Head) -> None:
        """Stores its head. Nobody sees it until its first standings are published."""
        state = json.loads(head.state)
        name, director, created_at = (
            state.pop("name", None),
            state.get("director"),
            state["created_at"],
        )
        # A key can make a new tournament under an old one's id, if the archive was away.
        older = tournaments.c.id == id, tournaments.c.created_at != created_at
        if await self._read(select(tournaments.c.id).where(*older)):
            await self._remove(id)
        erased = erasures.c.player == director, erasures.c.at > created_at
        counts = {
            name: getattr(head, name) for name in ("entries", "entrants", "sheets", "changes")
        }
        async with self._sql.writing() as connection:
            if await connection.scalar(select(erasures.c.player).where(*erased)):
                name = None
            row = {"id": id, "created_at": created_at, "ended_at": state["ends_at"], "name": name}
            row |= {"director": director, "state": json.dumps(state).encode(), **counts}
            # Redis may be an older copy, whose count of changes has gone back.
            later = counts | {"changes": tournaments.c.changes + 1}
            await connection.execute(
                upsert(connection, tournaments)
                .values(row)
                .on_conflict_do_update(index_elements=["id"], set_=later)
            )

    async def put(self, id: str, field: str, value: str | int) -> None:
        await self.put_many(id, {field: str(value).encode()})

    async def put_many(self, id: str, values: Mapping[str, bytes], change: bool = False) -> None:
        """With `change`, its standings are then out of date."""
        rows = [{"tournament": id, "field": name, "value": value} for name, value in values.items()]
        if not rows:
            return
        async with self._sql.writing() as connection:
            put = upsert(connection, fields)
            newer = {"value": put.excluded.value}
            await connection.execute(
                put.on_conflict_do_update(index_elements=["tournament", "field"], set_=newer), rows
            )
            if change:
                its_own = update(tournaments).where(tournaments.c.id == id)
                await connection.execute(its_own.values(changes=tournaments.c.changes + 1))

    async def changes(self, id: str) -> int:
        [row] = await self._read(select(tournaments.c.changes).where(tournaments.c.id == id))
        return int(row.changes)

    async def draft(self, id: str, draft: str, texts: Sequence[str]) -> None:
        own = {"tournament": id, "draft": draft}
        rows = [own | {"player": line.split(":")[1], "line": line} for line in texts]
        async with self._sql.writing() as connection:
            await connection.execute(insert(lines), rows)

    async def publish(self, id: str, draft: str, changes: int, size: int) -> None:
        later = tournaments.c.id == id, func.coalesce(tournaments.c.ranked, -1) < changes
        async with self._sql.writing() as connection:
            found = (await connection.execute(select(tournaments.c.draft).where(*later))).first()
            await connection.execute(
                update(tournaments).where(*later).values(ranked=changes, draft=draft)
            )
        if spare := (found.draft if found else draft):
            unused = (lines.c.tournament == id) & (lines.c.draft == spare)
            await delete_in_batches(self._sql, lines, unused)

    async def prune(self, oldest: int) -> None:
        old = select(tournaments.c.id).where(tournaments.c.ended_at < oldest)
        for row in await self._read(old.limit(_PRUNED_AT_ONCE)):
            await self._remove(row.id)

    async def _remove(self, id: str) -> None:
        its_own = tournaments.c.id == id
        async with self._sql.writing() as connection:
            await connection.execute(update(tournaments).where(its_own).values(ranked=None))
        for table in fields, lines:
            await delete_in_batches(self._sql, table, table.c.tournament == id)
        async with self._sql.writing() as connection:
            await connection.execute(delete(tournaments).where(its_own))

    async def _read(self, query: Select[Any]) -> list[Any]:
        async with self._sql.reading() as connection:
            return list(await connection.execute(query))


def _standings(id: str) -> Select[Any]:
    draft = select(tournaments.c.draft).where(tournaments.c.id == id).scalar_subquery()
    return select(lines.c.line).where(lines.c.tournament == id, lines.c.draft == draft)
