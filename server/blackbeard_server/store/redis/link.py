"""One long-lived connection to one Redis server. Calls go out at once, and are answered in order.

redis-py opens it, with TLS and the login. From then on replies are read here, by hiredis, so that
a call wakes no task and sets no timer.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection

from blackbeard_server.store.redis.errors import REDIS_ERRORS

TIMEOUT_SECONDS = 3
_TICK_SECONDS = 0.5

Answer = Callable[[Any], None]
"""Takes a reply. An error of Redis's, or of the connection, comes as an exception object."""


def pack(command: tuple[Any, ...]) -> bytes:
    packed: bytes = hiredis.pack_command(command)
    return packed


class Link(asyncio.Protocol):
    def __init__(self, connection: AbstractConnection, lost: Callable[[], None]) -> None:
        self._lost = lost
        self._reader = hiredis.Reader()
        self._transport: asyncio.WriteTransport | None = None
        self._unsent: list[bytes] = []
        self._waiting: deque[Answer] = deque()
        self._silent_ticks = 0
        self._closed = False
        self.task = asyncio.create_task(self._run(connection))

    def send(self, partition: int, command: bytes, answer: Answer) -> None:
        self._waiting.append(answer)
        if self._transport is None:
            self._unsent.append(command)
        elif not self._transport.is_closing():
            self._transport.write(command)

    def close(self, cause: Exception) -> None:
        """Fails every call that has no reply yet. None is sent again, as it may have run."""
        if self._closed:
            return
        self._closed = True
        self.task.cancel()
        if self._transport:
            self._transport.abort()
        self._lost()
        while self._waiting:
            self._waiting.popleft()(cause)

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        self._reader.feed(data)
        while self._waiting and (reply := self._reader.gets()) is not False:
            self._waiting.popleft()(reply)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close(ConnectionError(f"The connection was lost: {exc or 'Redis closed it'}"))

    async def _run(self, connection: AbstractConnection) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await connection.connect()  # type: ignore[no-untyped-call]
            # redis-py has no public way to give up its socket.
            assert connection._writer is not None
            self._transport = connection._writer.transport
            if self._transport.is_closing():
                raise ConnectionError("Redis closed the connection")
            self._transport.set_protocol(self)
            self._transport.writelines(self._unsent)
            self._unsent.clear()
            await self._watch()
        except REDIS_ERRORS as error:
            self.close(error)
        finally:
            await connection.disconnect(nowait=True)

    async def _watch(self) -> None:
        """Counts ticks, not time, so that a stall of this process is not blamed on Redis."""
        while self._silent_ticks * _TICK_SECONDS <= TIMEOUT_SECONDS - _TICK_SECONDS:
            await asyncio.sleep(_TICK_SECONDS)
            self._silent_ticks += bool(self._waiting)
        raise TimeoutError
