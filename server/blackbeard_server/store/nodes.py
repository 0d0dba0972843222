"""The nodes that share this store, and which of them have died."""

import time

from blackbeard_server.clock import Clock
from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Script
from blackbeard_server.store.preflight import FACTS

DEAD_AFTER_MS = 10_000

_NODES = keys.key(keys.SHARED, "nodes")
_HEARTBEAT = Script("heartbeat")


class Nodes:
    def __init__(self, database: Database, clock: Clock, facts: dict[str, str]) -> None:
        self._database = database
        self._clock = clock
        self._facts = [part for pair in facts.items() for part in pair]

    async def beat(self, node: str) -> list[str]:
        """Says that `node` lives, sets the clock by Redis's, and gives the dead nodes."""
        now, asked_at = self._clock.now(), time.monotonic()
        (seconds, micros), dead = await self._database.run(
            keys.SHARED, _HEARTBEAT, [_NODES, FACTS], node, now, now - DEAD_AFTER_MS, *self._facts
        )
        self._clock.correct(int(seconds) + int(micros) / 1e6, asked_at)
        return [other.decode() for other in dead]

    async def tables_followed_by(self, node: str, partition: int) -> list[str]:
        name = keys.key(partition, f"followed:{node}")
        return [table.decode() for table in await self._database.call(partition, "SMEMBERS", name)]

    async def forget(self, node: str) -> None:
        await self._database.call(keys.SHARED, "ZREM", _NODES, node)
