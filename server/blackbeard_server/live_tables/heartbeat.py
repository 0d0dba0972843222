"""This node's heartbeat, and what it does for nodes whose own has stopped."""

import asyncio
from functools import partial

import structlog

from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.store.nodes.heartbeats import Nodes
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.errors import Unavailable, cause_of
from blackbeard_server.store.tables.tables import TableStore
from blackbeard_server.table.presence import set_presence

log = structlog.get_logger(__name__)

# After an outage every heartbeat is old. This many of our own give the others time for theirs.
_BEATS_BEFORE_JUDGING = 3


class Heartbeat:
    def __init__(self, nodes: Nodes, store: TableStore, tables: LiveTables) -> None:
        self._nodes = nodes
        self._store = store
        self._tables = tables
        self._beats_in_a_row = 0
        self._away = False
        self._dead: list[str] = []

    @property
    def is_heard(self) -> bool:
        return not self._away

    async def beat(self) -> None:
        try:
            dead = await self._nodes.beat(self._store.node)
        except Unavailable as error:
            if not self._away:
                log.error("redis_away", cause=cause_of(error.__cause__))
            self._away, self._beats_in_a_row, self._dead = True, 0, []
            return
        if self._away:
            log.info("redis_back")
        self._away = False
        self._beats_in_a_row += 1
        self._dead = dead if self._beats_in_a_row > _BEATS_BEFORE_JUDGING else []

    async def clear_dead_nodes(self) -> None:
        """Disconnects dead nodes' players. A node that was only slow connects its own again."""
        dead, self._dead = self._dead, []
        for node in dead:
            log.warning("node_dead", node=node)
            for partition in range(keys.PARTITIONS):
                followed = await self._nodes.tables_followed_by(node, partition)
                await asyncio.gather(*(self._remove(node, table_id) for table_id in followed))
            await self._nodes.forget(node)

    async def _remove(self, node: str, table_id: str) -> None:
        with despite_damage(table_id):
            await self._tables[table_id].change(partial(set_presence, node=node, watching=()))
        await self._store.unfollow(table_id, node)
