"""The nodes that share this store, and which of them have died."""

import time
from itertools import chain

from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Script
from blackbeard_server.store.preflight import FACTS
from blackbeard_server.support.clock import Clock

DEAD_AFTER_MS = 10_000

_NODES = keys.key(keys.SHARED, "nodes")
_HEARTBEAT = Script("heartbeat", flag="allow-oom")


class Nodes:
    def __init__(self, database: Database, clock: Clock, facts: dict[str, str]) -> None:
        self._database = database
        self._clock = clock
        self._facts = dict(facts)

    @property
    def secret(self) -> str:
        """The store's. It changes if Redis is emptied and a new node reaches it before the old."""
        return self._facts["secret"]

    async def beat(self, node: str) -> list[str]:
        """Says that `node` lives, sets the clock by Redis's, and gives the dead nodes."""
        now, asked_at = self._clock.now(), time.monotonic()
        facts = chain.from_iterable(self._facts.items())
        (seconds, micros), dead, secret = await self._database.run(
            keys.SHARED, _HEARTBEAT, [_NODES, FACTS], node, now, now - DEAD_AFTER_MS, *facts
        )
        self._facts["secret"] = secret.decode()
        self._clock.correct(int(seconds) + int(micros) / 1e6, asked_at)
        return [other.decode() for other in dead]

    async def tables_followed_by(self, node: str, partition: int) -> list[str]:
        name = keys.key(partition, f"followed:{node}")
        return [table.decode() for table in await self._database.call(partition, "SMEMBERS", name)]

    async def forget(self, node: str) -> None:
        await self._database.call(keys.SHARED, "ZREM", _NODES, node)
