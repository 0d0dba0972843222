"""Groups the calls of one script, because a round trip costs far more than an item in it."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import msgpack

from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Flag, Script
from blackbeard_server.store.errors import WrongType as WrongType

_MOST_ITEMS = 250

_Item = tuple[list[str], bytes, asyncio.Future[Any]]

_encode = msgpack.Encoder().encode


class Batch:
    """Runs `lua/NAME.lua`, which defines `one(keys, ...)`, for many items at a time.

    Each lane has one call under way, and whatever comes meanwhile goes in the next. All partitions
    share a lane, except on Cluster.
    """

    def __init__(
        self,
        database: Database,
        *names: str,
        flag: Flag | None = None,
        timer: Callable[[float], None] | None = None,
    ) -> None:
        self._database = database
        self._script = Script(*names, "batch", flag=flag)
        self._timer = timer
        self._queues: dict[int, list[_Item]] = {}

    def submit(self, partition: int, names: str | Sequence[str], *args: Any) -> asyncio.Future[Any]:
        """`names` are all the keys that `one` touches, without their partition's prefix."""
        prefix = keys.prefix(partition)
        own = [prefix + names] if isinstance(names, str) else [prefix + name for name in names]
        packed = _encode((len(own), *args))
        loop = asyncio.get_running_loop()
        lane = partition if self._database.sharded else keys.SHARED
        if lane not in self._queues:
            self._queues[lane] = []
            loop.call_soon(self._send, lane)
        answer = loop.create_future()
        self._queues[lane].append((own, packed, answer))
        return answer

    def _send(self, lane: int) -> None:
        queue = self._queues[lane]
        items = queue[:_MOST_ITEMS]
        del queue[:_MOST_ITEMS]
        names = [name for item in items for name in item[0]]
        args = [item[1] for item in items]
        hear = partial(self._hear, lane, items, time.monotonic())
        self._database.send_script(lane, self._script, names, args, hear)

    def _hear(self, lane: int, items: list[_Item], sent_at: float, results: Any) -> None:
        if isinstance(results, Exception):
            results = [results] * len(items)
        elif self._timer:
            self._timer(time.monotonic() - sent_at)
        for (names, _, answer), result in zip(items, results, strict=True):
            self._database.settle(answer, names, result)
        if self._queues[lane]:
            asyncio.get_running_loop().call_soon(self._send, lane)
        else:
            del self._queues[lane]
