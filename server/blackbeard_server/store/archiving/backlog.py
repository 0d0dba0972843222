"""The ended tables that wait for the archive. Each partition queues its own."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.clock import HOUR

_QUEUE = "archive:backlog"
_HELD_MS = 30 * 24 * HOUR
_SEARCH_REST_MS = 5000
_SEARCH_REST_MS_A_TABLE = 1000
_TABLES_AT_ONCE = 100


class Waiting(NamedTuple):
    """A table as Redis has it."""

    revision: bytes
    state: bytes
    timeline: bytes


class Ended(NamedTuple):
    table_id: str
    created_at: int
    ended_at: int


class Backlog:
    def __init__(self, database: Database) -> None:
        self._database = database
        writing = partial(Batch, database, flag="allow-oom")
        reading = partial(Batch, database, flag="no-writes")
        self._add, self._claim = writing("archiving/enqueue"), writing("redis/sweep")
        self._release, self._finish = writing("archiving/release"), writing("archiving/finish")
        self._read, self._ended = reading("archiving/read"), reading("archiving/ended")
        self._size = reading("archiving/size")

    async def add(self, table_id: str, now: int) -> None:
        await self._add.submit(keys.partition_of(table_id), _QUEUE, table_id, now)

    async def release(self, table_id: str, now: int) -> bool:
        """Whether an expired table may be deleted. If not, it is queued and held."""
        return bool(await self._release.submit(*_place(table_id), now, now + HOUR, _HELD_MS))

    async def claim(self, now: int, until: int, each: int) -> list[str]:
        """Up to `each` of every partition. They are due again at `until`, so a crash loses none."""
        due: list[bytes] = []
        await self._claim.poll(_QUEUE, (now, until, each), lambda _, ids: due.extend(ids or ()))
        return [table_id.decode() for table_id in due]

    async def read(self, table_id: str) -> Waiting | None:
        revision, state, timeline = await self._read.submit(*_table(table_id))
        return Waiting(revision, state or b"", timeline or b"") if revision else None

    async def finish(self, table_id: str, revision: bytes, now: int) -> None:
        await self._finish.submit(*_place(table_id), revision.decode(), now)

    async def size(self) -> int:
        sizes: list[bytes] = []
        await self._size.poll(_QUEUE, (), lambda _, size: sizes.extend(size or ()))
        return sum(map(int, sizes))

    async def search(self, partition: int) -> AsyncIterator[list[Ended]]:
        """A partition's ended games, some at a time, unless some node has looked lately.

        The rest grows with the partition, so the whole fleet reads about 64 tables a second.
        """
        wakes, mark = keys.key(partition, "wakes"), keys.key(partition, "archive:searched")
        call, cursor = partial(self._database.call, partition), b"0"
        if not (tables := await call("ZCARD", wakes)):
            return
        rest = max(_SEARCH_REST_MS, tables * _SEARCH_REST_MS_A_TABLE)
        if not await call("SET", mark, 1, "NX", "PX", rest):
            return
        while True:
            cursor, flat = await call("ZSCAN", wakes, cursor, "COUNT", _TABLES_AT_ONCE)
            ids = [table_id.decode() for table_id in flat[::2]]
            found = await asyncio.gather(*(self._ended.submit(*_table(each)) for each in ids))
            yield [Ended(i, *map(int, times)) for i, times in zip(ids, found, strict=True) if times]
            if cursor == b"0":
                return


def _table(table_id: str) -> tuple[int, str]:
    return keys.partition_of(table_id), f"table:{table_id}"


def _place(table_id: str) -> tuple[int, list[str], str]:
    return keys.partition_of(table_id), [f"table:{table_id}", _QUEUE, "wakes"], table_id
