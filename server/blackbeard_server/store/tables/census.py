"""Counts the lists of all tables, and checks them against the wake-ups, which hold every table."""

from typing import Any, NamedTuple, get_args

from blackbeard_protocol.view import Status
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables.listing import entry_of, list_of_all, table_in
from blackbeard_server.table.state import Table

STATUSES: tuple[Status, ...] = get_args(Status)
_LISTS = {status: f"list:{list_of_all(status)}" for status in STATUSES}


class Count(NamedTuple):
    stored: int
    listed: dict[Status, int]


class Census:
    """Release 1.0 kept no such lists, so its tables are put on them when they are missed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sizes = Batch(database, "tables/census", flag="no-writes")

    async def count(self, partition: int) -> Count:
        stored, *listed = await self._sizes.submit(partition, ["wakes", *_LISTS.values()])
        return Count(stored, dict(zip(STATUSES, listed, strict=True)))

    async def compare(self, partition: int) -> list[str]:
        """Drops the entries of tables that are gone, and gives the tables not listed just once."""
        # The lists are read first, so that a table which opens meanwhile is not taken for gone.
        entries = [
            (name, entry)
            for name in _LISTS.values()
            for entry in await self._members(partition, name)
        ]
        times_listed = dict.fromkeys(await self._members(partition, "wakes"), 0)
        for name, entry in entries:
            if table_in(entry) in times_listed:
                times_listed[table_in(entry)] += 1
            else:
                await self._call(partition, "ZREM", name, entry)
        return [table_id for table_id, times in times_listed.items() if times != 1]

    async def place(self, table: Table) -> None:
        partition, entry = keys.partition_of(table.id), entry_of(table)
        await self._call(partition, "ZADD", _LISTS[table.status], 0, entry)
        for earlier in STATUSES[: STATUSES.index(table.status)]:
            await self._call(partition, "ZREM", _LISTS[earlier], entry)

    async def _members(self, partition: int, name: str) -> list[str]:
        return [member.decode() for member in await self._call(partition, "ZRANGE", name, 0, -1)]

    async def _call(self, partition: int, command: str, name: str, *args: object) -> Any:
        return await self._database.call(partition, command, keys.key(partition, name), *args)
