"""Hears of other nodes' commits. This is only a hint: a message may be lost at any time."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from redis.asyncio.connection import AbstractConnection

from blackbeard_server.store import keys
from blackbeard_server.store.database import REDIS_ERRORS, TIMEOUT_SECONDS, Database
from blackbeard_server.support.tasks import Tasks


class Heard(NamedTuple):
    table_id: str
    previous: str
    revision: str
    events: str
    state: str


class Subscriber:
    """Keeps one connection to each shard, subscribed to this node's channel in its partitions."""

    def __init__(
        self, database: Database, node: str, tasks: Tasks, hear: Callable[[Heard], None]
    ) -> None:
        self._database = database
        self._node = node
        self._tasks = tasks
        self._hear = hear
        self._unsubscribed = set(range(keys.PARTITIONS))

    async def subscribe(self) -> None:
        """Subscribes wherever a subscription is missing."""
        shards: dict[str, set[int]] = defaultdict(set)
        for partition in self._unsubscribed:
            with suppress(*REDIS_ERRORS):
                shards[self._database.shard_of(partition)].add(partition)
        for partitions in shards.values():
            self._unsubscribed -= partitions
            self._tasks.spawn(self._listen(partitions))

    async def _listen(self, partitions: set[int]) -> None:
        try:
            with suppress(*REDIS_ERRORS):
                connection = self._database.own_connection(min(partitions))
                try:
                    async with asyncio.timeout(TIMEOUT_SECONDS):
                        await connection.connect()  # type: ignore[no-untyped-call]
                        for partition in partitions:
                            channel = keys.key(partition, f"changes:{self._node}")
                            await connection.send_command("SSUBSCRIBE", channel)
                    await self._read(connection)
                finally:
                    await connection.disconnect(nowait=True)
        finally:
            self._unsubscribed |= partitions

    async def _read(self, connection: AbstractConnection) -> None:
        """Returns once the server stops answering, or a slot moves away from it."""
        pinged = False
        while True:
            message = await connection.read_response(timeout=TIMEOUT_SECONDS)
            if message is None:
                if pinged:
                    return
                await connection.send_command("PING")
            elif message[0] == b"sunsubscribe":
                return
            elif message[0] == b"smessage":
                self._hear(Heard(*message[2].decode().split("\n", 4)))
            pinged = message is None
