"""A connection that outlives its sockets: the heartbeat and reconnecting."""

import asyncio
import json
import logging
import socket
import ssl
import time
from contextlib import suppress
from typing import Protocol

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidStatus

from blackbeard_client._backoff import backoff
from blackbeard_client._dialer import Dialer, decode, too_large
from blackbeard_client._outbox import Message, Outbox
from blackbeard_client.errors import BlackbeardError, Closed, ConnectionFailed, Refused
from blackbeard_protocol.errors import CloseCode
from blackbeard_protocol.replies import Welcome

logger = logging.getLogger("blackbeard_client")

_FIRST_ATTEMPTS = 6
"""Only the first connection gives up: after that there may be a game to return to."""
_PROBE_SECONDS = 0.5
"""A new socket costs little, so a doubtful one gets little time."""


class Listener(Protocol):
    def welcomed(self, welcome: Welcome) -> None:
        """A socket is ready. Nothing has been sent on it since `hello`."""

    def heard(self, message: Message) -> None:
        """A message came that answers no request."""

    def dropped(self) -> None:
        """The socket is gone, and another is on its way."""

    def ended(self, error: Exception) -> None:
        """There will be no other socket."""


class Link:
    def __init__(self, dialer: Dialer) -> None:
        self.outbox = Outbox()
        self.welcome: Welcome | None = None
        self.connected = False
        self._dialer = dialer
        self._timeout = dialer.timeout
        self._websocket: ClientConnection | None = None
        self._heard_at = 0.0
        self._clock_offset = time.time() - time.monotonic()
        self._hurry = asyncio.Event()
        self._attempt: asyncio.Timeout | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._end: Exception | None = Closed("The client is not open: use `async with`.")

    async def open(self, listener: Listener) -> None:
        if self._keeper is not None:
            raise RuntimeError("A client opens only once. Make another with its token.")
        websocket = await self._first_socket()
        self._end = None
        try:
            self._greet(listener)
        except BaseException:
            websocket.transport.abort()
            raise
        self._keeper = asyncio.create_task(self._keep(websocket, listener))
        await asyncio.sleep(0)  # Once it has started, cancelling the task closes the socket.

    async def close(self) -> None:
        if self._keeper is not None:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def wait_closed(self) -> None:
        if self._keeper is not None:
            await asyncio.wait([self._keeper])
        if self._end is not None and not isinstance(self._end, Closed):
            raise self._end

    def now(self) -> float:
        """The server's milliseconds. The device's own time of day plays no part."""
        return (time.monotonic() + self._clock_offset) * 1000

    def test(self) -> None:
        """Connects now, or replaces the present socket unless it soon shows that it works."""
        if not self.connected:
            self._hurry.set()
            if self._attempt is not None and self._attempt.when() is None:
                self._attempt.reschedule(asyncio.get_running_loop().time() + _PROBE_SECONDS)
            return
        websocket, ping = self._websocket, self._ping()

        def judge() -> None:
            if not ping.done() and websocket is self._websocket:
                self._hurry.set()
                self.reconnect()

        asyncio.get_running_loop().call_later(_PROBE_SECONDS, judge)

    def reconnect(self) -> None:
        if self._websocket is not None:
            self._websocket.transport.abort()

    def request(
        self, message: Message, *, resend: bool = True, first: bool = False
    ) -> asyncio.Future[Message]:
        if self._end is not None:
            raise self._end
        assert self.welcome is not None
        message = {name: value for name, value in message.items() if value is not None}
        # The server would close the socket, and we would send the same frame on the next one.
        if len(json.dumps(message)) > self.welcome.limits.frame_bytes - len('"id": 4294967296'):
            raise too_large()
        return self.outbox.add(message, resend=resend, first=first)

    async def _keep(self, websocket: ClientConnection, listener: Listener) -> None:
        end: Exception = Closed("The client was closed.")
        try:
            failures = 0
            while True:
                served = await self._exchange(websocket, listener)
                self.connected = False
                listener.dropped()
                unwanted = websocket.close_code in (CloseCode.TRY_LATER, CloseCode.POLICY)
                failures = 0 if served and not unwanted else failures + 1
                websocket = await self._next_socket(failures)
                self._greet(listener)
        except Exception as error:
            end = error
        finally:
            self.connected = False
            self._end = end
            self.outbox.fail(end)
            listener.ended(end)
            await websocket.close()

    def _greet(self, listener: Listener) -> None:
        assert self.welcome is not None
        self.connected = True
        self._hurry.clear()
        self._set_clock(self.welcome.now)
        self.outbox.start_over()
        listener.welcomed(self.welcome)

    async def _first_socket(self) -> ClientConnection:
        failures = 0
        while True:
            try:
                return await self._dial()
            except (ConnectionFailed, Refused) as error:
                failures += 1
                wait = _wait_after(error, failures)
                if wait is None or wait > self._timeout + 5 or failures == _FIRST_ATTEMPTS:
                    raise
                if _is_wrong_address(error.__cause__):
                    raise
                await asyncio.sleep(wait)

    async def _next_socket(self, failures: int) -> ClientConnection:
        wait: float | None = backoff(failures)
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._hurry.wait()
            self._hurry.clear()
            try:
                async with asyncio.timeout(None) as self._attempt:
                    return await self._dial()
            except TimeoutError:
                pass  # `test` cut it short: it may have begun on a network that is gone.
            except (ConnectionFailed, Refused) as error:
                logger.info("Cannot reconnect yet: %s", error)
                failures += 1
                if (wait := _wait_after(error, failures)) is None:
                    raise
            finally:
                self._attempt = None

    async def _dial(self) -> ClientConnection:
        self._websocket, self.welcome = await self._dialer.dial()
        return self._websocket

    async def _exchange(self, websocket: ClientConnection, listener: Listener) -> bool:
        """Runs until the socket has closed or gone silent, and tells whether anything came."""
        self._heard_at = began = time.monotonic()
        chores = [asyncio.create_task(chore(websocket)) for chore in (self._send, self._heartbeat)]
        try:
            with suppress(ConnectionClosed):
                async for frame in websocket:
                    self._heard_at = time.monotonic()
                    message = decode(frame)
                    self._set_clock(message.get("now"))
                    if message.get("type") in ("ok", "pong", "error") and message.get("re"):
                        self.outbox.answer(message)
                    else:
                        listener.heard(message)
        finally:
            for chore in chores:
                chore.cancel()
        return self._heard_at > began

    async def _send(self, websocket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await websocket.send(await self.outbox.next_frame())

    async def _heartbeat(self, websocket: ClientConnection) -> None:
        """Uses the protocol's own ping: a proxy may answer websocket pings for a dead server."""
        ping: asyncio.Future[Message] | None = None
        while self.outbox.longest_wait() < self._timeout:
            await asyncio.sleep(self._timeout / 10)
            quiet = time.monotonic() - self._heard_at > self._timeout / 2
            if quiet and (ping is None or ping.done()):
                ping = self._ping()
        logger.info("No reply in %s s: reconnecting", self._timeout)
        websocket.transport.abort()

    def _ping(self) -> asyncio.Future[Message]:
        ping = self.outbox.add({"type": "ping"}, resend=False)
        ping.add_done_callback(lambda done: done.exception())  # Any answer will do.
        return ping

    def _set_clock(self, now: object) -> None:
        if isinstance(now, int):
            self._clock_offset = now / 1000 - time.monotonic()


def _wait_after(error: BlackbeardError, failures: int) -> float | None:
    """None if trying again cannot help."""
    if not isinstance(error, Refused):
        return backoff(failures)
    if error.retry_after_ms is None and error.code != "internal":
        return None
    return (error.retry_after_ms or 0) / 1000 + backoff(failures)


def _is_wrong_address(cause: BaseException | None) -> bool:
    if isinstance(cause, InvalidStatus):
        return cause.response.status_code < 500 and cause.response.status_code != 429
    wrong = ConnectionRefusedError | socket.gaierror | ssl.SSLCertVerificationError | InvalidProxy
    return isinstance(cause, wrong)
