"""Lists of tables: the public ones, and each lobby's. A commit keeps them in step."""

import asyncio
from collections.abc import Sequence

from blackbeard_server.store import keys
from blackbeard_server.store.batch import Batch
from blackbeard_server.store.database import Database
from blackbeard_server.table.state import Table


def list_name(lobby: str | None, status: str) -> str:
    return f"public:{status}" if lobby is None else f"lobby:{lobby}:{status}"


def lists_of(table: Table) -> list[str]:
    lists = [list_name(table.terms.lobby, table.status)] if table.terms else []
    if table.options.public and table.invited is None:
        lists.append(list_name(None, table.status))
    return lists


def entry_of(table: Table) -> str:
    """Sorts by age, and serves as the cursor for paging."""
    return f"{table.created_at:013}-{table.id}"


def table_in(entry: str) -> str:
    return entry.partition("-")[2]


class Listing:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._page = Batch(database, "page", flag="no-writes")

    async def entries(self, lists: Sequence[str], after: str, most: int) -> list[str]:
        """The first entries after that one, across the named lists of every partition."""
        pages = await asyncio.gather(
            *(
                self._page.submit(partition, f"list:{name}", after, most)
                for partition in range(keys.PARTITIONS)
                for name in lists
            )
        )
        return [entry.decode() for entry in sorted({e for page in pages for e in page})[:most]]

    async def drop(self, lists: Sequence[str], entry: str) -> None:
        """Removes the entry of a table that expired while no node was running."""
        partition = keys.partition_of(table_in(entry))
        for name in lists:
            await self._database.call(partition, "ZREM", keys.key(partition, f"list:{name}"), entry)
