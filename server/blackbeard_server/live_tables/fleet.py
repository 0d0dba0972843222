"""The nodes that share the store. Any may come to run any table, so all must know its rules."""

import socket
from collections.abc import Set

from blackbeard_protocol.errors import Refusal
from blackbeard_server.context import Context
from blackbeard_server.store.nodes.heartbeats import DEAD_AFTER_MS
from blackbeard_server.store.nodes.roster import Roster
from blackbeard_server.support.version import VERSION
from blackbeard_server.table import needs
from blackbeard_server.table.state import Table

_RETRY_MS = 60_000


class Fleet:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._roster = Roster(context.database)
        self._started_at: int | None = None

    async def describe_this_node(self, tables: int) -> None:
        context = self._context
        self._started_at = self._started_at or context.clock.now()
        details = {
            "version": VERSION,
            "host": socket.gethostname(),
            "started_at": self._started_at,
            "tables": tables,
            "draining": context.status.draining,
            "overloaded": context.status.overloaded,
            "knows": sorted(needs.KNOWN),
        }
        await self._roster.describe(context.node, details)

    async def check(self, opening: Table) -> None:
        await self.require(needs.needs_of(opening))

    async def require(self, names: Set[str]) -> None:
        """Refuses while a node lives that does not know all those kinds and options."""
        if not names:
            return
        dead_before = self._context.clock.now() - DEAD_AFTER_MS
        for node, seen_at, details in await self._roster.read():
            unknown = names - set(details.get("knows", ()))
            if unknown and seen_at > dead_before and node != self._context.node:
                message = f"This server is being upgraded, and cannot offer `{min(unknown)}` yet."
                raise Refusal("unavailable", message, retry_after_ms=_RETRY_MS, reason="upgrading")
