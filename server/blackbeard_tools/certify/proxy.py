"""Stands between a client and the real server, and lets one fault have its way."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus

from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request as Handshake
from websockets.http11 import Response

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.reading import read_object, read_request
from blackbeard_protocol.requests import Ping
from blackbeard_tools.certify.faults import Fault
from blackbeard_tools.certify.link import Link, Request
from blackbeard_tools.certify.transcript import Frame, Transcript

# Broken connections are the whole point here, so websockets is not to log them.
_NO_LOG = logging.Logger(__name__, logging.CRITICAL)


class Proxy:
    def __init__(
        self, server_url: str, fault: Fault, transcript: Transcript, hear: Callable[[Frame], None]
    ) -> None:
        self.trouble: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()
        """The first thing that the fault or `hear` raised."""
        self._server_url = server_url
        self._fault = fault
        self._transcript = transcript
        self._hear = hear
        self._relays: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        """Gives the URL for the client."""
        async with serve(
            self._accept,
            "127.0.0.1",
            0,
            process_request=self._shake_hands,
            ping_interval=None,
            compression=None,
            logger=_NO_LOG,
        ) as listener:
            try:
                yield f"ws://127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}/ws"
            finally:
                for relay in self._relays:
                    relay.cancel()

    def _shake_hands(self, client: ServerConnection, handshake: Handshake) -> Response | None:
        if handshake.path.partition("?")[0] != "/ws":
            self._transcript.remark(f"it asks for {handshake.path}, and only /ws is here")
            return client.respond(HTTPStatus.NOT_FOUND, "The websocket is at /ws.\n")
        if not self._fault.answers_handshake():
            self._transcript.fault("its handshake gets HTTP 503")
            return client.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Restarting.\n")
        return None

    async def _accept(self, client: ServerConnection) -> None:
        self._transcript.remark("it connects")
        self._relays.add(relay := asyncio.create_task(self._relay(client)))
        await asyncio.wait([relay])
        self._relays.discard(relay)
        client.transport.abort()

    async def _relay(self, client: ServerConnection) -> None:
        try:
            async with connect(
                self._server_url, proxy=None, ping_interval=None, open_timeout=None, logger=_NO_LOG
            ) as server:
                link = Link(client, server, self._transcript)
                if await self._fault.admits(link):
                    async with asyncio.TaskGroup() as directions:
                        directions.create_task(self._relay_requests(link))
                        directions.create_task(self._relay_frames(link))
        except* ConnectionClosed:
            pass
        except* Exception as errors:
            if not self.trouble.done():
                self.trouble.set_result(errors.exceptions[0])

    async def _relay_requests(self, link: Link) -> None:
        try:
            while True:
                text = await link.client.recv(decode=False)
                if link.dead:
                    continue
                request = _read(text)
                if not isinstance(request, Ping):
                    self._transcript.from_client(text.decode(errors="replace"))
                if await self._fault.passes_request(link, request):
                    await link.to_server(text, request)
        except ConnectionClosed:
            if not link.dead:
                self._transcript.remark("its link closes")
                # A client may send its last request and hang up, and the answer is still judged.
                await link.settled()
            raise

    async def _relay_frames(self, link: Link) -> None:
        while True:
            try:
                frame = json.loads(await link.server.recv())
            except ConnectionClosed as closed:
                if closed.rcvd and not link.dead:
                    self._transcript.remark(f"the server closes with {closed.rcvd}")
                    await link.client.close(closed.rcvd.code, closed.rcvd.reason)
                raise
            answers = link.follow(frame)
            if link.dead:
                continue
            try:
                self._hear(link.latest if frame["type"] == "update" else frame)
            except Exception:
                self._transcript.to_client(frame)
                raise
            if await self._fault.passes_frame(link, frame, answers):
                await link.to_client(frame)


def _read(text: bytes) -> Request:
    try:
        return read_request(read_object(text))
    except Refusal:
        return None
