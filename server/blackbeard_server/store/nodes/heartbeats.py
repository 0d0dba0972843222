"""The nodes that share this store, and which of them have died."""

import secrets
import time
from itertools import chain

import structlog

from blackbeard_server.store.nodes.preflight import FACTS
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock

log = structlog.get_logger(__name__)

DEAD_AFTER_MS = 10_000
_NOTABLE_STEP_MS = 2000

_NODES = keys.key(keys.SHARED, "nodes")
_HEARTBEAT = Script("nodes/heartbeat", flag="allow-oom")


class Nodes:
    def __init__(self, database: Database, clock: Clock, facts: dict[str, str]) -> None:
        self._database = database
        self._clock = clock
        self._facts = dict(facts)
        self._stepped = False

    @property
    def secret(self) -> str:
        """The store's. It changes if Redis is emptied and a new node reaches it before the old."""
        return self._facts["secret"]

    async def beat(self, node: str) -> list[str]:
        """Says that `node` lives, sets the clock by Redis's, and gives the dead nodes."""
        now, asked_at = self._clock.now(), time.monotonic()
        facts = chain.from_iterable(self._facts.items())
        times = now, now - DEAD_AFTER_MS, self._clock.earliest()
        shared, behind, dead, secret, life = await self._database.run(
            keys.SHARED, _HEARTBEAT, [_NODES, FACTS], node, *times, secrets.token_hex(8), *facts
        )
        if life.decode() != self._facts["life"]:
            metrics.EMPTIED.inc()
            log.error("redis_emptied", advice="Its data is gone. Stop the nodes, and restore it.")
        self._facts |= {"secret": secret.decode(), "life": life.decode()}
        self._clock.correct(shared / 1000, asked_at)
        if behind > _NOTABLE_STEP_MS and not self._stepped:
            log.warning("redis_clock_behind", seconds=behind // 1000)
        self._stepped = behind > _NOTABLE_STEP_MS or (self._stepped and behind > 0)
        return [other.decode() for other in dead]

    async def tables_followed_by(self, node: str, partition: int) -> list[str]:
        name = keys.key(partition, f"followed:{node}")
        return [table.decode() for table in await self._database.call(partition, "SMEMBERS", name)]

    async def forget(self, node: str) -> None:
        await self._database.call(keys.SHARED, "ZREM", _NODES, node)
