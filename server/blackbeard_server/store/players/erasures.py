"""The erasures that have yet to be completed. `Profiles.erase` queues each."""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple

from blackbeard_server.store.players.profiles import ERASURES
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_MOST_CLAIMED = 100
_TABLES_AT_ONCE = 100


class Erasure(NamedTuple):
    player_id: str
    generation: int
    """The first that it spares: a lobby's user may come back, under the same id."""
    lobby: str | None


class ErasureQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._claim = Batch(database, "redis/sweep", flag="allow-oom")
        self._people = Batch(database, "tables/people", flag="no-writes")

    async def claim(self, now: int, until: int) -> list[Erasure]:
        """Those that are due. They are due again at `until`, so a crash loses none."""
        due: list[bytes] = []
        args = now, until, _MOST_CLAIMED
        await self._claim.poll(ERASURES, args, lambda _, found: due.extend(found or ()))
        fields = [member.decode().split(":") for member in due]
        return [Erasure(player, int(first), lobby or None) for player, first, lobby in fields]

    async def hold(self, erasure: Erasure, until: int) -> None:
        await self._call(erasure, "ZADD", "XX", until)

    async def finish(self, erasure: Erasure) -> None:
        await self._call(erasure, "ZREM")

    async def every_table(self) -> AsyncIterator[dict[str, set[str]]]:
        """Who sits at each stored table, some at a time. Each has a wake-up, whoever stored it."""
        for partition in range(keys.PARTITIONS):
            wakes, cursor = keys.key(partition, "wakes"), b"0"
            while True:
                cursor, flat = await self._database.call(
                    partition, "ZSCAN", wakes, cursor, "COUNT", _TABLES_AT_ONCE
                )
                tables = [table.decode() for table in flat[::2]]
                found = await asyncio.gather(
                    *(self._people.submit(partition, f"table:{table}") for table in tables)
                )
                yield {t: set(map(bytes.decode, ids)) for t, ids in zip(tables, found, strict=True)}
                if cursor == b"0":
                    break

    async def _call(self, erasure: Erasure, command: str, *args: object) -> None:
        partition = keys.partition_of(erasure.player_id)
        member = f"{erasure.player_id}:{erasure.generation}:{erasure.lobby or ''}"
        await self._database.call(partition, command, keys.key(partition, ERASURES), *args, member)
