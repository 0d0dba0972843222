"""One player's socket.

The client library would hide what a load test must see, such as a limit or a lost socket, and
its checking of every update would cost more than the server's making of it.
"""

import asyncio
import errno
import json
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from blackbeard_client._address import Address
from blackbeard_protocol.base import PROTOCOL_VERSION
from blackbeard_protocol.errors import CloseCode
from blackbeard_tools.loadtest.lobby import Lobby
from blackbeard_tools.loadtest.trouble import Cause, Trouble

_LIMIT_CODES = ("rate_limited", "too_many_tables", "too_many_watches")
_LIMIT_STATUSES = (429, 503)
_OWN_LIMITS = (errno.EMFILE, errno.ENFILE, errno.EADDRNOTAVAIL)


class _Turn(msgspec.Struct):
    number: int


class _View(msgspec.Struct):
    status: str | None = None
    turn: _Turn | None = None


class _You(msgspec.Struct):
    legal: list[str]


class Message(msgspec.Struct):
    """The few fields that are read, of any message."""

    type: str
    re: int | None = None
    table: str | None = None
    token: str | None = None
    view: _View | None = None
    you: _You | None = None
    code: str = ""
    message: str = ""
    retry_after_ms: int | None = None


_decode = msgspec.json.Decoder(Message).decode
# Loading the authorities takes longer than a handshake.
_tls = cache(ssl.create_default_context)


class Player:
    def __init__(
        self, address: Address, on_change: Callable[[], None], lobby: Lobby | None
    ) -> None:
        self.connected = False
        self._address = address
        self._on_change = on_change
        self._lobby = lobby
        self._token: str | None = None
        self._socket: ClientConnection | None = None
        self._loss: Trouble | None = None
        self._asked = 0
        self._reply: asyncio.Future[Message | Trouble] | None = None
        self.forget_table()

    def forget_table(self) -> None:
        self.table: str | None = None
        self.ended = False
        self.turn = -1
        self.legal: list[str] = []

    def take_loss(self) -> Trouble | None:
        """Why the socket was lost, if it was and nobody has asked yet."""
        loss, self._loss = self._loss, None
        return loss

    async def connect(self) -> None:
        """Comes back as the same player, if it has been one."""
        self.abort()
        if self._lobby and not self._token:
            self._token = await self._lobby.new_token()
        url = self._address.websocket
        try:
            self._socket = await connect(
                url,
                ssl=_tls() if url.startswith("wss") else None,
                proxy=None if self._address.loopback else True,
                open_timeout=None,
                ping_interval=None,
                close_timeout=1,
            )
        except (OSError, WebSocketException) as error:
            raise _unreachable(error) from error
        self._reader = asyncio.create_task(self._read(self._socket))
        hello = {"protocol": PROTOCOL_VERSION, "name": "Load test", "deltas": True}
        self._token = (await self.ask("hello", token=self._token, **hello)).token
        self.connected = True

    async def ask(self, kind: str, **fields: object) -> Message:
        assert self._socket
        if loss := self.take_loss():
            raise loss
        self._asked += 1
        self._reply = asyncio.get_running_loop().create_future()
        with suppress(ConnectionClosed):  # The reader says why.
            await self._socket.send(json.dumps({"type": kind, "id": self._asked, **fields}))
        reply = await self._reply
        if isinstance(reply, Trouble):
            raise self.take_loss() or reply
        if reply.code == "table_not_found":  # Redis has lost it, so there is nothing to finish.
            self.table, self.ended = str(fields["table"]), True
        if kind == "hello" and reply.code == "forbidden":
            raise Trouble("error", "This server has no guests. Pass --lobby-key.")
        if reply.type == "error":
            cause: Cause = "server_limit" if reply.code in _LIMIT_CODES else "error"
            raise Trouble(cause, f"{reply.code}: {reply.message}", reply.retry_after_ms)
        return reply

    async def close(self) -> None:
        if self._socket and self.connected:
            await self._socket.close()
        self.abort()

    def abort(self) -> None:
        if self._socket:
            self._reader.cancel()
            self._socket.transport.abort()
        self._socket, self._loss, self.connected = None, None, False
        self.forget_table()

    async def _read(self, socket: ClientConnection) -> None:
        try:
            while True:
                self._hear(_decode(await socket.recv(decode=False)))
        except ConnectionClosed as closed:
            self._loss = _closed(closed)
        except msgspec.DecodeError:
            self._loss = Trouble("error", "It does not answer as a Blackbeard server does.")
        self.connected = False
        self._answer(self._loss)
        self._on_change()

    def _hear(self, message: Message) -> None:
        if message.re == self._asked:
            self._answer(message)
        elif message.view and message.you:
            if message.table != self.table:
                self.forget_table()
            self.table, self.legal = message.table, message.you.legal
            if message.view.status:
                self.ended = message.view.status == "ended"
            if message.view.turn:
                self.turn = message.view.turn.number
            self._on_change()

    def _answer(self, reply: Message | Trouble) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(reply)


def _unreachable(error: Exception) -> Trouble:
    if isinstance(error, OSError) and error.errno in _OWN_LIMITS:
        return Trouble("generator", f"This machine cannot open another socket: {error.strerror}.")
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        cause: Cause = "server_limit" if status in _LIMIT_STATUSES else "error"
        return Trouble(cause, f"The websocket was refused with HTTP {status}.")
    return Trouble("error", f"Cannot connect: {str(error) or type(error).__name__}")


def _closed(closed: ConnectionClosed) -> Trouble:
    if closed.rcvd is None:
        return Trouble("error", "A connection was lost.")
    code = closed.rcvd.code
    cause: Cause = "server_limit" if code in (CloseCode.TRY_LATER, CloseCode.POLICY) else "error"
    return Trouble(cause, f"Closed with {code}: {closed.rcvd.reason}")
