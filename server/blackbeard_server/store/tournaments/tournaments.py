"""Tournaments in Redis. Each is one hash, so that any script can change all of it.

| field | holds |
| --- | --- |
| `state`, `revision` | What `tournaments/state.py` describes, changed by compare-and-set |
| `entries:N`, `player:ID` | The entries, from 1 to `entries`, and each player's number |
| `sheets:N`, `table:ID` | The tables' score sheets, from 1 to `sheets`, and each table's number |
| `seat:ID` | A player's newest table, in a live one |
| `user:ID` | The id that a lobby's user entered under, if that is an adopted guest's |
| `house:N` | What the tables of bots took in that deal |
| `entrants`, `unended` | How many are in the standings, and how many tables have yet to end |
| `changes`, `archived` | How often the standings' grounds have changed, and had when archived |
| `frozen` | Set once no more results are taken |
"""

import asyncio
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database, Flag

SMALL = 300
"""With no more entries than this, a tournament is ranked when someone looks."""
HEAD_FIELDS = ("state", "revision", "entries", "entrants", "sheets", "changes", "archived")

CLOSED_STAGES = ("closing", "scoring", "unsealing", "over")
WAKES = "tournaments:wakes"
_MOST_DUE = 20
_DRAFT_MS = 600_000
_STANDINGS_MS = 5 * 365 * 24 * 3_600_000
"""A draft's expiry can only be moved, as PERSIST is not among our commands."""


class Head(NamedTuple):
    state: bytes
    revision: str
    entries: int
    entrants: int
    sheets: int
    changes: int
    archived: int
    ranked: int | None
    """The `changes` that its standings show; None if it has none."""


def head_of(fields: Sequence[bytes | None]) -> Head | None:
    """From the values of `HEAD_FIELDS`, and then `ranked`."""
    state, revision, *counts, ranked = fields
    if state is None or revision is None:
        return None
    entries, entrants, sheets, changes, archived = (int(count or 0) for count in counts)
    shown = None if ranked is None else int(ranked)
    return Head(state, revision.decode(), entries, entrants, sheets, changes, archived, shown)


class Placing(NamedTuple):
    """Where a tournament is listed."""

    cursor: str
    leaving: Sequence[str]
    joining: Sequence[str]


class TournamentStore:
    def __init__(self, database: Database) -> None:
        def script(name: str, flag: Flag | None = "allow-oom") -> Batch:
            files = "tournaments/tournament", f"tournaments/{name}"
            return Batch(database, *files, flag=flag, constants={"SMALL": SMALL})

        self._database = database
        # A full Redis takes no new tournament or entry. Those that it has go on.
        self._create, self._commit = script("commit", None), script("commit")
        self._enter, self._amend = script("entry", None), script("entry")
        self._report, self._rest, self._put = script("report"), script("rest"), script("put")
        self._draft, self._publish = script("draft"), script("publish")
        self._delete, self._head = script("delete"), script("head", "no-writes")
        self._sweep = Batch(database, "redis/sweep", flag="allow-oom")
        self._page = Batch(database, "tournaments/page", flag="no-writes")

    async def head(self, id: str) -> Head | None:
        names = [f"tournament:{id}", _standings(id)[1]]
        return head_of(await self._head.submit(keys.partition_of(id), names, HEAD_FIELDS))

    async def fields(self, id: str, names: Sequence[str]) -> list[bytes | None]:
        return list(await self._call(id, "HMGET", f"tournament:{id}", *names)) if names else []

    async def commit(
        self,
        id: str,
        expected: str | None,
        state: bytes,
        wake: int,
        placing: Placing,
        frozen: bool,
        entries: Sequence[tuple[str, str]],
        sheets: Sequence[tuple[str, str, Sequence[str]]],
    ) -> bool:
        """False if it is not at the revision `expected`, which is None for a new one."""
        place = _place(id, *_lists([*placing.leaving, *placing.joining]))
        change = expected or "", secrets.token_hex(8), state.decode(), wake
        more = placing.cursor, len(placing.leaving), frozen, entries, sheets
        script = self._commit if expected else self._create
        return bool(await script.submit(*place, id, *change, *more))

    async def set_entry(
        self,
        id: str,
        now: int,
        revision: str,
        player_id: str,
        change: tuple[str | None, str],
        gain: int,
        most: int,
        sheet: tuple[str, str] | None,
    ) -> str:
        """Takes the entry before and after. `lua/entry.lua` says what it gives."""
        before, after = change
        args = id, now, revision, player_id, before or False, after, gain, most, *(sheet or ())
        outcome: bytes = await (self._amend if before else self._enter).submit(*_place(id), *args)
        return outcome.decode()

    async def report(
        self, id: str, now: int, table_id: str, sheet: str, *, awaits: bool, late: bool
    ) -> int | None:
        """How many tables have yet to end; None if it takes no more results."""
        unended: int = await self._report.submit(
            *_place(id), id, now, table_id, sheet, awaits, late
        )
        return None if unended < 0 else unended

    async def put(self, id: str, field: str, value: str | int) -> None:
        await self._put.submit(*_place(id), field, value)

    async def delete(self, id: str, changes: int, placing: Placing) -> None:
        place = _place(id, *_standings(id), *_lists(placing.leaving))
        await self._delete.submit(*place, id, changes, placing.cursor)

    async def claim(self, now: int, until: int) -> list[str]:
        """Those that are due. They are due again at `until`, so a crash loses none."""
        due: list[bytes] = []
        await self._sweep.poll(WAKES, (now, until, _MOST_DUE), lambda _, ids: due.extend(ids or ()))
        return [id.decode() for id in due]

    async def hold(self, id: str, until: int) -> None:
        await self._call(id, "ZADD", WAKES, "XX", until, id)

    async def rest(self, id: str, now: int, head: Head | None, wake: int) -> None:
        seen = (head.revision, head.changes) if head else ("", 0)
        await self._rest.submit(*_place(id), id, now, *seen, wake)

    async def listed(self, lists: Sequence[str], after: str, most: int) -> list[str]:
        """The cursors on those lists, newest first."""
        read = self._page.submit
        pages = await asyncio.gather(
            *(read(n, _lists(lists), after, most) for n in range(keys.PARTITIONS))
        )
        return sorted({cursor.decode() for page in pages for cursor in page}, reverse=True)[:most]

    async def lines(self, id: str, start: str, most: int, backwards: bool = False) -> list[bytes]:
        """Those of its standings from `start` on, or those before it."""
        span = (f"({start}", "-", "BYLEX", "REV") if backwards else (f"[{start}", "+", "BYLEX")
        return list(await self._call(id, "ZRANGE", _standings(id)[0], *span, "LIMIT", 0, most))

    async def line_of(self, id: str, player_id: str) -> bytes | None:
        line: bytes | None = await self._call(id, "HGET", _standings(id)[1], player_id)
        return line

    async def draft(self, id: str, draft: str, lines: Sequence[str]) -> None:
        names = _standings(f"{id}:{draft}")
        await self._draft.submit(keys.partition_of(id), names, _DRAFT_MS, lines)

    async def publish(self, id: str, draft: str, changes: int, size: int) -> None:
        names = [*_standings(f"{id}:{draft}"), *_standings(id), f"tournament:{id}"]
        await self._publish.submit(keys.partition_of(id), names, changes, size, _STANDINGS_MS)

    async def _call(self, id: str, command: str, name: str, *args: object) -> Any:
        partition = keys.partition_of(id)
        return await self._database.call(partition, command, keys.key(partition, name), *args)


def _place(id: str, *others: str) -> tuple[int, list[str]]:
    return keys.partition_of(id), [f"tournament:{id}", WAKES, *others]


def _standings(id: str) -> list[str]:
    """Its lines in order, and by player. Backups leave out each `list:`, as it is made again."""
    return [f"list:standings:{id}", f"list:standings:{id}:places"]


def _lists(names: Sequence[str]) -> list[str]:
    return [f"tournaments:{name}" for name in names]
