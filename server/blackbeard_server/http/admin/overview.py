"""The nodes, the tables and the lobbies at a glance."""

import httpx

from blackbeard_server.context import Context
from blackbeard_server.http.admin.models import AdminLobby, AdminNode, AdminOverview
from blackbeard_server.http.admin.tables import AllTables
from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.store.nodes.heartbeats import DEAD_AFTER_MS
from blackbeard_server.store.nodes.roster import Roster


class Overview:
    def __init__(self, context: Context, all_tables: AllTables) -> None:
        self._roster = Roster(context.database)
        self._registry = Registry(context.database, context.clock)
        self._all_tables = all_tables
        self._clock = context.clock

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
