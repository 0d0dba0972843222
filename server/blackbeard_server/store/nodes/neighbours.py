"""Keeps this node from a store on which release 1.0 still runs. That one drops what it does not
know of a table, and so would change games unseen.
"""

import asyncio
import time

from blackbeard_server.store.nodes.heartbeats import DEAD_AFTER_MS
from blackbeard_server.store.nodes.roster import Roster
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.failure import Failure

_BEAT_SECONDS = 2.5
"""Every release beats once a second."""
_DESCRIBE_SECONDS = 6.5
"""Every release but 1.0 describes itself each five."""


async def check_neighbours(database: Database) -> None:
    roster, began = Roster(database), time.monotonic()
    now = int((await database.call(keys.SHARED, "TIME"))[0]) * 1000
    first = await _undescribed(roster)
    suspects = {node: at for node, at in first.items() if at > now - DEAD_AFTER_MS}
    while suspects:
        await asyncio.sleep(0.25)
        seen = await _undescribed(roster)
        suspects = {node: at for node, at in suspects.items() if node in seen}
        beating = any(seen[node] != at for node, at in suspects.items())
        if time.monotonic() - began > (_DESCRIBE_SECONDS if beating else _BEAT_SECONDS):
            if beating:
                raise Failure(
                    "A node of release 1.0 is running on this store. Stop every such node, or "
                    "upgrade them all to 1.1 first: see docs/operators/upgrading.md."
                )
            return


async def _undescribed(roster: Roster) -> dict[str, int]:
    return {node: seen_at for node, seen_at, details in await roster.read() if not details}
