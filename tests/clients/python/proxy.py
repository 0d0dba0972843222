"""Stands between a client and a real server, to cut, stall and rewrite what passes."""

import asyncio
import json
from collections.abc import Callable
from contextlib import closing, suppress
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import WebSocketException

Rewrite = Callable[[dict], list[dict]]


def unchanged(message: dict) -> list[dict]:
    return [message]


async def pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, breaks=bool) -> None:
    with closing(writer), suppress(OSError):
        while (data := await reader.read(65536)) and not breaks():
            writer.write(data)


class Proxy:
    """`to_server` and `to_client` turn each message into those that are passed on.

    HTTP requests pass untouched, unless it is `refusing` or has `answers_to_lose`.
    """

    def __init__(self, server_url: str) -> None:
        self.server_url = server_url
        self.to_server: Rewrite = unchanged
        self.to_client: Rewrite = unchanged
        self.refusing = False
        self.refused = 0
        self.answers_to_lose = 0
        self.unanswered_dials = 0
        self.requests: list[dict] = []
        self.paths: list[str] = []
        self._streams: set[asyncio.Task] = set()
        self._sockets: set[ServerConnection] = set()
        self._deaf: set[ServerConnection] = set()

    async def __aenter__(self):
        self._listener = await serve(self._relay, "127.0.0.1", 0, process_request=self._admit)
        self._door = await asyncio.start_server(self._route, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._door.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._door.close()
        for stream in self._streams:
            stream.cancel()
        self._listener.close()
        await self._listener.wait_closed()

    def sent(self, kind: str) -> list[dict]:
        return [request for request in self.requests if request["type"] == kind]

    def stall(self) -> None:
        """The open sockets stay open, and pass nothing more."""
        self._deaf |= self._sockets

    def cut(self) -> None:
        self.stall()
        for socket in self._sockets:
            socket.transport.abort()

    async def tell_client(self, message: dict) -> None:
        for socket in self._sockets - self._deaf:
            await socket.send(json.dumps(message))

    def lose_next(self, kind: str, then: Callable[[], object]) -> None:
        """Swallows the next message of that type, in whichever direction it goes."""

        def lose(message):
            if message["type"] != kind:
                return [message]
            self.to_server = self.to_client = unchanged
            then()
            return []

        self.to_server = self.to_client = lose

    def refuse_next(self, kind: str, code: str, retry_after_ms: int | None = None, **more) -> None:
        """Answers the next request of that type with an error, and hides it from the server."""

        def swap_for_ping(message):
            if message["type"] != kind:
                return [message]
            self.to_server = unchanged
            error = {"type": "error", "code": code, "message": "No.", "re": message["id"]}
            error |= {"retry_after_ms": retry_after_ms, **more}
            self.to_client = lambda reply: [error if reply.get("re") == "refused" else reply]
            return [{"type": "ping", "id": "refused"}]

        self.to_server = swap_for_ping

    async def _route(self, reader, writer) -> None:
        self._streams.add(asyncio.current_task())
        with closing(writer), suppress(OSError, asyncio.CancelledError):
            first_line = await reader.readline()
            port = urlsplit(self.server_url).port
            if first_line.startswith(b"GET /ws"):
                if self.unanswered_dials:
                    self.unanswered_dials -= 1
                    await reader.read()
                    return
                port = self._listener.sockets[0].getsockname()[1]
            elif self.refusing:
                return
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            far_writer.write(first_line)
            breaks = bool if first_line.startswith(b"GET /ws") else self._loses_an_answer
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer, breaks))

    def _loses_an_answer(self) -> bool:
        loses = self.answers_to_lose > 0
        self.answers_to_lose -= loses
        return loses

    def _admit(self, socket, request):
        self.paths.append(request.path)
        if not self.refusing:
            return None
        self.refused += 1
        return socket.respond(HTTPStatus.BAD_GATEWAY, "No node is up.")

    async def _relay(self, client: ServerConnection) -> None:
        async def pump(source, target, from_client):
            with suppress(WebSocketException):
                async for frame in source:
                    if client in self._deaf:
                        continue
                    message = json.loads(frame)
                    if from_client:
                        self.requests.append(message)
                    for passed in (self.to_server if from_client else self.to_client)(message):
                        await target.send(json.dumps(passed))
            await target.close(
                source.close_code if source.close_code in (1008, 1009, 1012) else 1001
            )

        self._sockets.add(client)
        try:
            with suppress(OSError, WebSocketException):
                url = self.server_url.replace("http", "ws", 1) + "/ws"
                async with connect(url, proxy=None) as server:
                    await asyncio.gather(pump(client, server, True), pump(server, client, False))
        finally:
            self._sockets.discard(client)
