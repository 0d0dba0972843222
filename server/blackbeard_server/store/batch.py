"""Groups the calls of one script, because a round trip costs far more than an item in it."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import msgpack

from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Flag, Script, Unavailable

_MOST_ITEMS = 250

_Item = tuple[list[str], tuple[Any, ...], asyncio.Future[Any]]

_encode = msgpack.Encoder().encode


class WrongType(Exception):
    """Something other than this server wrote to one of its keys."""


class Batch:
    """Runs `lua/NAME.lua`, which defines `one(keys, ...)`, for many items at a time.

    Each lane has one call under way, and whatever comes meanwhile goes in the next.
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
        self._senders: dict[int, asyncio.Task[None]] = {}

    def submit(self, partition: int, names: str | Sequence[str], *args: Any) -> asyncio.Future[Any]:
        """`names` are all the keys that `one` touches, without their partition's prefix."""
        lane = self._database.lane(partition)
        loop = asyncio.get_running_loop()
        if lane not in self._queues:
            self._queues[lane] = []
            self._senders[lane] = loop.create_task(self._send(lane))
        answer = loop.create_future()
        prefix = keys.prefix(partition)
        own = [prefix + names] if isinstance(names, str) else [prefix + name for name in names]
        self._queues[lane].append((own, (len(own), *args), answer))
        return answer

    async def _send(self, lane: int) -> None:
        queue = self._queues[lane]
        try:
            while queue:
                items = queue[:_MOST_ITEMS]
                del queue[:_MOST_ITEMS]
                for (_, _, answer), result in zip(items, await self._run(lane, items), strict=True):
                    if answer.done():
                        continue
                    if isinstance(result, Exception):
                        answer.set_exception(_explain(result))
                    else:
                        answer.set_result(result)
        finally:
            del self._queues[lane], self._senders[lane]

    async def _run(self, lane: int, items: list[_Item]) -> list[Any]:
        names = [name for item in items for name in item[0]]
        args = [item[1] for item in items]
        started = time.monotonic()
        try:
            results: list[Any] = await self._database.run(lane, self._script, names, _encode(args))
        except Exception as error:
            return [error] * len(items)
        if self._timer:
            self._timer(time.monotonic() - started)
        return results


def _explain(error: Exception) -> Exception:
    if isinstance(error, Unavailable):
        return Unavailable()  # One each, as a shared exception would collect every traceback.
    return WrongType() if "WRONGTYPE" in str(error) else error
