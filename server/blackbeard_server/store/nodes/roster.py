"""What each node says of itself, for the console and for the others."""

import asyncio
import json
from typing import Any, NamedTuple

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script

_KEEP_MS = 30_000
_DESCRIBE = Script("nodes/roster", flag="allow-oom")


class Listed(NamedTuple):
    node: str
    seen_at: int
    details: dict[str, Any]
    """Empty for a node of release 1.0, and one that has been dead for 30 s."""


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def describe(self, node: str, details: dict[str, Any]) -> None:
        names = [keys.key(keys.SHARED, f"node:{node}")]
        await self._database.run(keys.SHARED, _DESCRIBE, names, json.dumps(details), _KEEP_MS)

    async def read(self) -> list[Listed]:
        flat = await self._call("ZRANGE", "nodes", 0, -1, "WITHSCORES")
        nodes = [node.decode() for node in flat[::2]]
        details = await asyncio.gather(*(self._call("GET", f"node:{node}") for node in nodes))
        return [
            Listed(node, int(seen_at), json.loads(said or "{}"))
            for node, seen_at, said in zip(nodes, flat[1::2], details, strict=True)
        ]

    async def _call(self, command: str, name: str, *args: object) -> Any:
        return await self._database.call(keys.SHARED, command, keys.key(keys.SHARED, name), *args)
