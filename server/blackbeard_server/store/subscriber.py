"""Hears of other nodes' commits. This is only a hint: a message may be lost at any time."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from redis.asyncio.connection import AbstractConnection

from blackbeard_server.store import inbox, keys
from blackbeard_server.store.database import Database
from blackbeard_server.store.errors import REDIS_ERRORS
from blackbeard_server.store.link import TIMEOUT_SECONDS
from blackbeard_server.store.topology import Address
from blackbeard_server.support.tasks import Tasks

_INBOX = inbox.CHANNEL.encode()


class Heard(NamedTuple):
    table_id: str
    previous: str
    revision: str
    events: str
    state: str


class Subscriber:
    """Keeps one connection to each shard, subscribed to two channels in each of its partitions:
    this node's own, and the inbox.
    """

    def __init__(
        self,
        database: Database,
        node: str,
        tasks: Tasks,
        hear: Callable[[Heard], None],
        hear_news: Callable[[bytes], None],
    ) -> None:
        self._hear_news = hear_news
        self._database = database
        self._node = node
        self._tasks = tasks
        self._hear = hear
        self._listening: dict[Address, tuple[set[int], AbstractConnection]] = {}

    async def subscribe(self) -> None:
        """Subscribes wherever a subscription is missing, and ends those that are out of date."""
        shards: dict[Address, set[int]] = defaultdict(set)
        for partition, address in enumerate(self._database.primaries):
            shards[address].add(partition)
        for address, (partitions, connection) in list(self._listening.items()):
            if shards.get(address) != partitions:
                await connection.disconnect(nowait=True)
        for address in shards.keys() - self._listening.keys():
            self._listening[address] = shards[address], self._database.own_connection(address)
            self._tasks.spawn(self._listen(address))

    async def _listen(self, address: Address) -> None:
        partitions, connection = self._listening[address]
        try:
            with suppress(*REDIS_ERRORS):
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await connection.connect()  # type: ignore[no-untyped-call]
                    for partition in partitions:
                        names = f"changes:{self._node}", inbox.CHANNEL
                        channels = [keys.key(partition, name) for name in names]
                        await connection.send_command("SSUBSCRIBE", *channels)
                await self._read(connection, address)
        finally:
            del self._listening[address]
            await connection.disconnect(nowait=True)

    async def _read(self, connection: AbstractConnection, address: Address) -> None:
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
            elif message[0] == b"smessage" and message[1].endswith(_INBOX):
                self._hear_news(message[2])
            elif message[0] == b"smessage":
                self._take(Heard(*message[2].decode().split("\n", 4)), address)
            pinged = message is None

    def _take(self, heard: Heard, address: Address) -> None:
        if not self._database.replicas:
            self._hear(heard)
            return
        # Nobody may see a card that a failover can undo. Any answer shows that replicas have it.
        partition = keys.partition_of(heard.table_id)
        self._database.send(partition, ("PING",), partial(self._confirm, heard, partition, address))

    def _confirm(self, heard: Heard, partition: int, address: Address, reply: Any) -> None:
        if reply == b"PONG" and self._database.primaries[partition] == address:
            asyncio.get_running_loop().call_soon(self._hear, heard)
