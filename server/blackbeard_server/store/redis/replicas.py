"""A link that gives no reply until replicas have all that the primary had when it replied."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from hiredis import ReplyError
from redis.asyncio.connection import AbstractConnection

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.errors import cause_of
from blackbeard_server.store.redis.link import Answer, Link, pack

_WAIT_MS = 1000

# WAIT covers only its own connection's writes. A repeated request just reads, perhaps a change that
# no replica has yet. This write, which comes later in the primary's stream, makes WAIT cover that.
_MARK = "#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], '', 'PX', 1000)"

_Call = tuple[int, bytes, Answer]


class TooFewReplicas(TimeoutError):
    pass


class ReplicatedLink(Link):
    """WAIT blocks its connection, so calls go in rounds: all that are ready, a mark, one WAIT."""

    def __init__(
        self, connection: AbstractConnection, lost: Callable[[], None], replicas: int
    ) -> None:
        super().__init__(connection, lost)
        self._replicas = replicas
        self._ready: list[_Call] = []
        self._busy = False

    def send(self, partition: int, command: bytes, answer: Answer) -> None:
        self._ready.append((partition, command, answer))
        if not self._busy:
            self._busy = True
            asyncio.get_running_loop().call_soon(self._send_round)

    def close(self, cause: Exception) -> None:
        ready, self._ready = self._ready, []
        super().close(cause)
        for _, _, answer in ready:
            answer(cause)

    def _send_round(self) -> None:
        calls, self._ready = self._ready, []
        if not calls:
            self._busy = False
            return
        replies: list[Any] = []
        for partition, command, _ in calls:
            super().send(partition, command, replies.append)
        # One mark is enough. The second is in case the first one's Cluster slot is moving.
        for partition in list({call[0] for call in calls})[:2]:
            mark = pack(("EVAL", _MARK, 1, keys.key(partition, "mark")))
            super().send(partition, mark, replies.append)
        wait = pack(("WAIT", self._replicas, _WAIT_MS))
        super().send(keys.SHARED, wait, partial(self._end_round, calls, replies))

    def _end_round(self, calls: list[_Call], replies: list[Any], reached: Any) -> None:
        trouble = self._trouble(replies[len(calls) :], reached)
        for (_, _, answer), reply in zip(calls, replies, strict=False):
            answer(reply if trouble is None or isinstance(reply, ReplyError) else trouble)
        asyncio.get_running_loop().call_soon(self._send_round)

    def _trouble(self, marks: list[Any], reached: Any) -> Exception | None:
        if isinstance(reached, TimeoutError):
            return reached
        if b"OK" not in marks or isinstance(reached, Exception):
            # Not Redis's own error: if that is a redirection, the calls would be run again.
            cause = reached if b"OK" in marks else marks[0]
            return ConnectionError(f"Replicas could not be waited for: {cause_of(cause)}")
        if reached < self._replicas:
            asked = f"BLACKBEARD_REPLICAS asks for {self._replicas}"
            return TooFewReplicas(f"{reached} replicas answered in time, and {asked}")
        return None
