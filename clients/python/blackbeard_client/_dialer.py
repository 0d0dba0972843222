"""Opens a socket and says hello on it, with the newest token."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from blackbeard_client import _http
from blackbeard_client._address import Address, plain_id, table_in, trust
from blackbeard_client._http import Model
from blackbeard_client._outbox import Message
from blackbeard_client.errors import (
    BlackbeardError,
    ConnectionFailed,
    InvalidRequest,
    InvalidToken,
    Refused,
    TokenExpired,
)
from blackbeard_protocol.base import PROTOCOL_VERSION
from blackbeard_protocol.errors import CloseCode
from blackbeard_protocol.replies import Problem, Welcome


@dataclass
class Dialer:
    address: Address
    look: Message
    """Said only until a welcome: again would undo a change on another device."""
    token: str | None = field(repr=False)
    refresh_token: Callable[[], Awaitable[str]] | None
    table: str | None
    wishes: Message
    """Said in every hello."""
    timeout: float
    token_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Whoever is about to void the token holds this, so that no socket shows it meanwhile."""
    unsettled: dict[str, Callable[[], Awaitable[None]]] = field(default_factory=dict)
    """A sign-out or an erasure whose answer was lost. It is finished if the token proves void."""

    async def dial(self) -> tuple[ClientConnection, Welcome]:
        async with self.token_lock:
            try:
                return await self._open()
            except TokenExpired:
                if not await self._refresh():
                    raise
            except InvalidToken:
                if not self.unsettled:
                    raise
                await next(iter(self.unsettled.values()))()
            return await self._open()

    async def ask(self, method: str, path: str, model: type[Model], **parts: Any) -> Model:
        """Calls a route with the token. A lobby's may run out while its socket stays open."""
        call = (self.address, method, path, model, self.timeout)
        try:
            return await _http.ask(*call, token=self.token, **parts)
        except TokenExpired:
            if not await self._refresh():
                raise
        return await _http.ask(*call, token=self.token, **parts)

    async def _refresh(self) -> bool:
        """Asks the app for a new token, and tells whether it has a way to give one."""
        if self.refresh_token is None:
            return False
        try:
            self.token = await self.refresh_token()
        except BlackbeardError:
            raise
        except Exception as error:  # The hook needs the network too, and that may be back soon.
            raise ConnectionFailed(f"Cannot refresh the token: {error!r}") from error
        return True

    async def _open(self) -> tuple[ClientConnection, Welcome]:
        hint = f"?table={plain_id(table_in(self.table))}" if self.table else ""
        url = self.address.websocket + hint
        websocket = None
        try:
            async with asyncio.timeout(self.timeout):
                websocket = await connect(
                    url,
                    ssl=trust() if url.startswith("wss") else None,
                    proxy=self.address.websocket_proxy,
                    open_timeout=None,
                    ping_interval=None,
                    close_timeout=1,
                )
                welcome = await self._say_hello(websocket, self.wishes | self.look)
        except BaseException as error:
            if websocket is not None:
                websocket.transport.abort()
                if websocket.close_code == CloseCode.FRAME_TOO_BIG:
                    raise too_large() from error
            if isinstance(error, OSError | WebSocketException):
                cause = str(error) or "no answer in time"
                raise ConnectionFailed(f"Cannot reach {self.address.http}: {cause}") from error
            raise
        self.token, self.look = welcome.token, {}
        self.unsettled.clear()
        return websocket, welcome

    async def _say_hello(self, websocket: ClientConnection, fields: Message) -> Welcome:
        hello = {"type": "hello", "id": "hello", "protocol": PROTOCOL_VERSION, "deltas": True}
        given = {k: v for k, v in (fields | {"token": self.token}).items() if v is not None}
        await websocket.send(json.dumps(hello | given))
        while (reply := decode(await websocket.recv())).get("type") != "welcome":
            if reply.get("type") == "error" and reply.get("re") == "hello":
                problem = Problem.model_validate(reply)
                # An earlier server, as in a rolling upgrade, refuses a new field by name.
                unknown = problem.field == "inbox" or problem.message.startswith(
                    "There is no field"
                )
                if unknown and problem.field and fields.get(problem.field) is not None:
                    return await self._say_hello(websocket, fields | {problem.field: None})
                raise Refused.from_problem(problem)
        return Welcome.model_validate(reply)


def decode(frame: str | bytes) -> Message:
    try:
        message = json.loads(frame)
    except ValueError:
        message = None
    return message if isinstance(message, dict) else {}


def too_large() -> InvalidRequest:
    return InvalidRequest("invalid_request", "The request is larger than a frame may be.")
