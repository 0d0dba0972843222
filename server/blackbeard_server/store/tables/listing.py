"""Lists of tables: all, the public ones, and each lobby's. A commit keeps them in step."""

import asyncio
from collections.abc import Sequence

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.kinds import Viewer, kind_of, refusal_for
from blackbeard_server.table.play import lobbies_at
from blackbeard_server.table.state import Table
from blackbeard_server.table.waiting import is_deserted

_FEW = 6


def list_name(lobby: str | None, status: str) -> str:
    return f"public:{status}" if lobby is None else f"lobby:{lobby}:{status}"


def list_of_users(lobby: str, status: str) -> str:
    """The games that a lobby's users opened or joined themselves."""
    return f"users:{lobby}:{status}"


def list_of_all(status: str) -> str:
    return f"all:{status}"


def lists_of(table: Table) -> list[str]:
    """All that may hold its entry."""
    lists = [list_of_all(table.status)]
    if table.terms:
        lists.append(list_name(table.terms.lobby, table.status))
    elif table.game is not None:
        lists += [list_of_users(lobby, table.status) for lobby in sorted(lobbies_at(table))]
    if table.options.public and kind_of(table).listed:
        lists.append(list_name(None, table.status))
    return lists


def is_shown_in(name: str, table: Table) -> bool:
    public = name == list_name(None, table.status)
    hidden = public and (is_deserted(table) or refusal_for(table, Viewer()))
    return name in lists_of(table) and not hidden


def moves(before: Table | None, after: Table) -> tuple[list[str], list[str]]:
    """The lists that a table leaves, and those that it joins."""
    # A waiting table is placed anew each time, since it is hidden while it is deserted.
    if before is not None and after.status != "waiting" and lists_of(before) == lists_of(after):
        return [], []
    joining = [name for name in lists_of(after) if is_shown_in(name, after)]
    return [name for name in lists_of(before or after) if name not in joining], joining


def entry_of(table: Table) -> str:
    """Sorts by age, and serves as the cursor for paging."""
    return f"{table.created_at:013}-{table.id}"


def table_in(entry: str) -> str:
    return entry.partition("-")[2]


class Listing:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._page = Batch(database, "tables/page", flag="no-writes")

    async def entries(
        self, lists: Sequence[str], after: str, most: int, newest_first: bool = False
    ) -> list[str]:
        """The first entries after that one, across the named lists of every partition."""
        names = [f"list:{name}" for name in lists]
        # A page is spread over all partitions, so a few entries of each are nearly always enough.
        for each in min(_FEW + 2 * most // keys.PARTITIONS, most), most:
            asked = names, after, each, newest_first
            parts = await asyncio.gather(
                *(self._page.submit(partition, *asked) for partition in range(keys.PARTITIONS))
            )
            pages = [page for part in parts for page in part]
            entries = sorted({e for page in pages for e in page}, reverse=newest_first)[:most]
            cut_at = {page[-1] for page in pages if len(page) == each}
            if each == most or cut_at.isdisjoint(entries):
                break
        return [entry.decode() for entry in entries]

    async def drop(self, lists: Sequence[str], entry: str) -> None:
        """Removes the entry of a table that expired while no node was running."""
        partition = keys.partition_of(table_in(entry))
        for name in lists:
            await self._database.call(partition, "ZREM", keys.key(partition, f"list:{name}"), entry)
