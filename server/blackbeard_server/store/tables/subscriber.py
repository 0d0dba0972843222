"""Hears of other nodes' commits. This is only a hint: a message may be lost at any time."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from operator import ne
from typing import Any

from msgspec import Struct

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.redis.subscription import Subscription
from blackbeard_server.store.redis.topology import Address
from blackbeard_server.store.tables import inbox, moves

_INBOX = inbox.CHANNEL.encode()
_MOVES = moves.CHANNEL.encode()
_MOST_UNCONFIRMED = 4096


class Heard(Struct, gc=False):
    table_id: str
    previous: str
    revision: str
    events: bytes
    body: bytes
    """The state, or else the move."""
    is_move: bool


class Subscriber:
    """Keeps one connection to each shard, subscribed to three channels in each of its partitions:
    this node's changes, its moves, and the inbox.
    """

    def __init__(self, database: Database, node: str, hear: Callable[[Heard], None]) -> None:
        self.news_listeners: list[Callable[[bytes], None]] = []
        """Each is given every message of the inbox."""
        self._database = database
        self._node = node
        self._hear = hear
        self._primaries: Sequence[Address] = ()
        self._subscriptions: dict[Address, Subscription] = {}
        self._unconfirmed: dict[str, Heard] = {}
        """By revision."""

    async def subscribe(self) -> None:
        """Subscribes wherever a subscription is missing, and anew where a partition has moved."""
        if self._primaries != self._database.primaries:
            before, self._primaries = self._primaries, list(self._database.primaries)
            moved = [pair for pair in zip(before, self._primaries, strict=False) if ne(*pair)]
            for address in self._subscriptions.keys() & chain(*moved):
                self._subscriptions[address].end()
        if missing := set(self._primaries) - self._subscriptions.keys():
            channels = defaultdict(list)
            for partition, address in enumerate(self._primaries):
                for name in f"changes:{self._node}", moves.CHANNEL + self._node, inbox.CHANNEL:
                    channels[address].append(keys.key(partition, name))
            for address in missing:
                self._subscriptions[address] = Subscription(
                    self._database.own_connection(address),
                    partial(self._subscriptions.__delitem__, address),
                    channels[address],
                    self._take,
                )

    async def close(self) -> None:
        ending = list(self._subscriptions.values())
        for subscription in ending:
            subscription.end()
        await asyncio.gather(*(each.task for each in ending), return_exceptions=True)

    def _take(self, channel: bytes, message: bytes) -> None:
        if channel.endswith(_INBOX):
            for listener in self.news_listeners:
                listener(message)
            return
        table_id, previous, revision, events, body = message.split(b"\n", 4)
        is_move = _MOVES in channel
        heard = Heard(
            table_id.decode(), previous.decode(), revision.decode(), events, body, is_move
        )
        if not self._database.replicas:
            self._hear(heard)
            return
        # Nobody may see a card that a failover can undo, and on Cluster even a deposed primary's
        # messages get through. So the primary is asked, and answers once replicas have the same.
        if len(self._unconfirmed) >= _MOST_UNCONFIRMED:
            del self._unconfirmed[next(iter(self._unconfirmed))]
        self._unconfirmed[heard.revision] = heard
        partition = keys.partition_of(heard.table_id)
        table = keys.key(partition, f"table:{heard.table_id}")
        self._database.send(partition, ("HGET", table, "revision"), self._confirm)

    def _confirm(self, reply: Any) -> None:
        """The table may have moved on meanwhile. Its revision vouches for all that led to it."""
        revision, confirmed = reply.decode() if isinstance(reply, bytes) else "", []
        while heard := self._unconfirmed.pop(revision, None):
            confirmed.append(heard)
            revision = heard.previous
        for heard in reversed(confirmed):
            asyncio.get_running_loop().call_soon(self._hear, heard)
