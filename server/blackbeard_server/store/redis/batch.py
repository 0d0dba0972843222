"""Groups the calls of one script, because a round trip costs far more than an item in it."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

from msgspec import msgpack

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Flag, Script, settle
from blackbeard_server.store.redis.errors import WrongType as WrongType
from blackbeard_server.store.redis.link import Answer
from blackbeard_server.support.work import count_call

_MOST_ITEMS = 250
_EVERY = range(keys.PARTITIONS)

Hear = Callable[[int, list[bytes] | None], None]
"""Takes a partition and what it gave; None if it failed."""

_Item = tuple[list[str], tuple[bytes, ...], Answer]

_encode = msgpack.Encoder().encode


class Batch:
    """Runs a `Script` that defines `one(keys, ...)`, for many items at a time.

    Each lane has one call under way, and whatever comes meanwhile goes in the next. All partitions
    share a lane, except on Cluster.
    """

    def __init__(
        self,
        database: Database,
        *names: str,
        flag: Flag | None = None,
        timer: Callable[[float], None] | None = None,
        constants: Mapping[str, int] | None = None,
    ) -> None:
        self._database = database
        self._script = Script(*names, "redis/batch", flag=flag, constants=constants)
        self._timer = timer
        self._queues: dict[int, list[_Item]] = {}

    def submit(self, partition: int, names: str | Sequence[str], *args: Any) -> asyncio.Future[Any]:
        """`names` are all the keys that `one` touches, without their partition's prefix."""
        count_call()
        prefix = keys.prefix(partition)
        own = [prefix + names] if isinstance(names, str) else [prefix + name for name in names]
        reply = asyncio.get_running_loop().create_future()
        self.send(partition, own, args, partial(settle, reply))
        return reply

    def send(
        self,
        partition: int,
        own: list[str],
        args: tuple[Any, ...],
        answer: Answer,
        bulk: bytes | None = None,
    ) -> None:
        """`submit` with whole keys, and no future. Later, `answer` gets the result or a refusal.

        It must not raise, or other items would go unanswered. `bulk` is a large first argument.
        """
        packed = _encode((len(own), bulk is not None, *args))
        item = own, (packed,) if bulk is None else (packed, bulk), answer
        lane = partition if self._database.sharded else keys.SHARED
        if lane in self._queues:
            self._queues[lane].append(item)
        else:
            self._queues[lane] = [item]
            asyncio.get_running_loop().call_soon(self._send, lane)

    async def poll(self, name: str, args: tuple[Any, ...], hear: Hear) -> None:
        """Runs `one` on that key of every partition. A slow shard holds up no other's results."""
        names, packed = [keys.key(p, name) for p in _EVERY], _encode((1, False, *args))

        def hear_lane(lane: range, done: asyncio.Future[None], results: Any) -> None:
            if done.done():
                return
            done.set_result(None)
            for partition in lane:
                found = results[partition - lane.start] if isinstance(results, list) else results
                if isinstance(found, Exception):
                    self._database.explain(found, [names[partition]])  # Logs it, if it will last.
                    found = None
                hear(partition, found)

        waiting = []
        for lane in [range(p, p + 1) for p in _EVERY] if self._database.sharded else [_EVERY]:
            waiting.append(asyncio.get_running_loop().create_future())
            own, answer = names[lane.start : lane.stop], partial(hear_lane, lane, waiting[-1])
            self._database.send_script(lane.start, self._script, own, [packed] * len(own), answer)
        await asyncio.gather(*waiting)

    def _send(self, lane: int) -> None:
        queue = self._queues[lane]
        owns, args, answers = zip(*queue[:_MOST_ITEMS], strict=True)
        del queue[:_MOST_ITEMS]
        hear = partial(self._hear, lane, owns, answers, time.monotonic())
        self._database.send_script(lane, self._script, [*chain(*owns)], [*chain(*args)], hear)

    def _hear(
        self,
        lane: int,
        owns: Sequence[list[str]],
        answers: Sequence[Answer],
        sent_at: float,
        results: Any,
    ) -> None:
        if self._queues[lane]:
            asyncio.get_running_loop().call_soon(self._send, lane)
        else:
            del self._queues[lane]
        if isinstance(results, Exception):
            results = [results] * len(answers)
        elif self._timer:
            self._timer(time.monotonic() - sent_at)
        for own, answer, result in zip(owns, answers, results, strict=True):
            answer(self._database.explain(result, own) if isinstance(result, Exception) else result)
