"""A link that listens on some channels of one Redis server, until anything goes wrong."""

import asyncio
from collections.abc import Callable
from typing import Any

from redis.asyncio.connection import AbstractConnection

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.link import TIMEOUT_SECONDS, Link, pack

_PING = pack(("PING",))


class Subscription(Link):
    def __init__(
        self,
        connection: AbstractConnection,
        lost: Callable[[], None],
        channels: list[str],
        hear: Callable[[bytes, bytes], None],
    ) -> None:
        """`hear` takes a channel and its message."""
        super().__init__(connection, lost)
        self._hear = hear
        for channel in channels:
            self.send(keys.SHARED, pack(("SSUBSCRIBE", channel)), self._check)
        self._ping()

    def end(self) -> None:
        self.close(ConnectionError("The subscription was ended"))

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        self._reader.feed(data)
        while not self._closed and (reply := self._reader.gets()) is not False:
            kind = reply[0] if isinstance(reply, list) else None
            if kind == b"smessage":
                self._hear(reply[1], reply[2])
            elif kind == b"sunsubscribe":  # The channel's slot has moved.
                self.end()
            else:
                self._waiting.popleft()(reply)

    def _check(self, reply: Any) -> None:
        if isinstance(reply, Exception):
            self.end()

    def _ping(self) -> None:
        """Silence alone does not tell a quiet server from a lost one."""
        if not self._closed:
            self.send(keys.SHARED, _PING, self._check)
            asyncio.get_running_loop().call_later(TIMEOUT_SECONDS, self._ping)
