"""What every package of a node is given, and where each adds its own start, rounds and end."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import get_args

from blackbeard_protocol.replies import Feature
from blackbeard_server.store.nodes.heartbeats import Nodes
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.budgets import Budgets
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.status import NodeStatus
from blackbeard_server.support.tasks import Tasks

Work = Callable[[], Awaitable[None]]


class Context:
    def __init__(
        self, settings: Settings, database: Database, clock: Clock, facts: dict[str, str]
    ) -> None:
        self.node = secrets.token_hex(6)
        self.settings = settings
        self.database = database
        self.clock = clock
        self.status = NodeStatus()
        self.tasks = Tasks()
        self.budgets = Budgets(settings, clock)
        self.nodes = Nodes(database, clock, facts)
        self.lacks: set[Feature] = set()
        """The features that are switched off here."""
        self.closing = AsyncExitStack()
        """Unwound once the node's tasks have ended."""
        self._starts: list[Work] = []
        self._rounds: list[tuple[float, Work]] = []

    def features(self) -> list[str]:
        return [feature for feature in get_args(Feature) if feature not in self.lacks]

    def secrets(self) -> list[bytes]:
        """The one that signs, then the previous one if there is any."""
        configured, previous = self.settings.secret, self.settings.previous_secret
        present = configured.get_secret_value() if configured else self.nodes.secret
        return [present.encode(), *([previous.get_secret_value().encode()] if previous else [])]

    def on_start(self, work: Work) -> None:
        """These run in order, before the node serves. One may raise `Failure`."""
        self._starts.append(work)

    def every(self, seconds: float, work: Work) -> None:
        """From when the node has started."""
        self._rounds.append((seconds, work))

    async def start(self) -> None:
        for work in self._starts:
            await work()
        for seconds, work in self._rounds:
            self.tasks.repeat(seconds, work)

    async def close(self) -> None:
        await self.tasks.close()
        await self.closing.aclose()
