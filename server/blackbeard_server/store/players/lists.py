"""Each player's tables. It is a hint, written before the seat is taken and checked when read."""

from collections.abc import Sequence

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_TTL_MS = 90 * 24 * 3600 * 1000
_FOR_EVER = 2**52
_MOST_LEFT = 20
_LEFT_TTL_MS = 15 * 24 * 3600 * 1000


class PlayerTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._adding = Batch(database, "players/player_tables")
        self._keeping = Batch(database, "players/player_tables", flag="allow-oom")
        self._leaving = Batch(database, "players/left_tables", flag="allow-oom")

    async def read(self, player_id: str) -> list[str]:
        return await self._run(player_id)

    async def add(self, player_id: str, table_id: str, now: int, again: bool = False) -> None:
        """A full Redis takes only one that is added `again`."""
        await self._run(player_id, now=now, add=table_id, again=again)

    async def drop(self, player_id: str, tables: Sequence[str], added_by: int = _FOR_EVER) -> None:
        await self._run(player_id, drop=tables, added_by=added_by)

    async def leave(self, player_id: str, table_id: str, left_at: int) -> list[str]:
        """Moves it to the short list of those that the player left. Gives what falls off that."""
        place = keys.partition_of(player_id), [f"player:{player_id}", f"left:{player_id}"]
        oldest = await self._leaving.submit(*place, table_id, left_at, _MOST_LEFT, _LEFT_TTL_MS)
        return [table.decode() for table in oldest]

    async def left(self, player_id: str) -> list[str]:
        partition = keys.partition_of(player_id)
        name = keys.key(partition, f"left:{player_id}")
        return [t.decode() for t in await self._database.call(partition, "ZRANGE", name, 0, -1)]

    async def _run(
        self,
        player_id: str,
        now: int = 0,
        drop: Sequence[str] = (),
        added_by: int = 0,
        add: str = "",
        again: bool = False,
    ) -> list[str]:
        place = keys.partition_of(player_id), f"player:{player_id}"
        batch = self._adding if add and not again else self._keeping
        tables = await batch.submit(*place, now, _TTL_MS, drop, added_by, add or False)
        return [table.decode() for table in tables]
