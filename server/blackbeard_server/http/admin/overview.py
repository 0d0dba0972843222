"""The nodes, the tables and the lobbies at a glance."""

import socket

import httpx

from blackbeard_server.http.admin.models import AdminLobby, AdminNode, AdminOverview
from blackbeard_server.http.admin.tables import AllTables
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.store.nodes.heartbeats import DEAD_AFTER_MS
from blackbeard_server.store.nodes.roster import Roster
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.status import NodeStatus
from blackbeard_server.support.version import VERSION


class Overview:
    def __init__(
        self,
        node: str,
        status: NodeStatus,
        database: Database,
        tables: LiveTables,
        all_tables: AllTables,
        clock: Clock,
    ) -> None:
        self._node = node
        self._status = status
        self._roster = Roster(database)
        self._registry = Registry(database, clock)
        self._tables = tables
        self._all_tables = all_tables
        self._clock = clock
        self._started_at = clock.now()

    async def describe_this_node(self) -> None:
        """Every node does, since any other may be serving the console."""
        details = {
            "version": VERSION,
            "host": socket.gethostname(),
            "started_at": self._started_at,
            "tables": self._tables.watched,
            "draining": self._status.draining,
            "overloaded": self._status.overloaded,
        }
        await self._roster.describe(self._node, details)

    async def read(self) -> AdminOverview:
        dead_before = self._clock.now() - DEAD_AFTER_MS
        nodes = [
            AdminNode(id=node, seen_at=seen_at, alive=seen_at > dead_before, **details)
            for node, seen_at, details in await self._roster.read()
        ]
        nodes.sort(key=lambda node: (node.host or "", node.started_at or 0, node.id))
        lobbies = [
            AdminLobby(
                name=lobby.name,
                webhook=lobby.webhook and httpx.URL(lobby.webhook).netloc.decode(),
                **backlog._asdict(),
            )
            for lobby, backlog in await self._registry.all()
        ]
        return AdminOverview(nodes=nodes, tables=await self._all_tables.count(), lobbies=lobbies)
