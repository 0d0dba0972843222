"""Which quick-match table is filling, for each size."""

from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Script
from blackbeard_server.table.opening import QUICK_MATCH_WAIT_MS

_FILLING = Script("filling")


async def filling_table(database: Database, seats: int, fresh: str, closed: str) -> str:
    """The table to join. It becomes `fresh` if there is none, or it is the one found `closed`."""
    name = keys.key(keys.SHARED, f"filling:{seats}")
    ttl = 2 * QUICK_MATCH_WAIT_MS
    table: bytes = await database.run(keys.SHARED, _FILLING, [name], fresh, closed, ttl)
    return table.decode()
