"""One connection through the proxy, and the things that a fault can do to it."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from blackbeard_protocol.errors import CloseCode
from blackbeard_protocol.requests import ClientMessage, Play
from blackbeard_tools.certify.transcript import Frame, Transcript

Request = ClientMessage | None
"""None for a frame that the server will not be able to read."""


class Link:
    def __init__(
        self, client: ServerConnection, server: ClientConnection, transcript: Transcript
    ) -> None:
        self.client = client
        self.server = server
        self.transcript = transcript
        self.latest: Frame = {}
        """The server's newest update, with any deltas merged."""
        self.dead = False
        """Nothing more passes, in either direction."""
        self.unanswered: deque[Request] = deque()
        self._answered = asyncio.Event()

    @property
    def legal(self) -> list[str]:
        return list((self.latest.get("you") or {}).get("legal", ()))

    @property
    def turn(self) -> int:
        """The number of the turn in play, or -1."""
        turn = self.latest and self.latest["view"]["turn"]
        return int(turn["number"]) if turn else -1

    async def to_server(self, text: str | bytes, request: Request) -> None:
        self.unanswered.append(request)
        await self.server.send(text)

    async def to_client(self, frame: Frame) -> None:
        if frame["type"] != "pong":
            self.transcript.to_client(frame)
        with suppress(ConnectionClosed):
            await self.client.send(json.dumps(frame))

    async def play(self, play: Play) -> None:
        await self.to_server(play.model_dump_json(), play)

    def follow(self, frame: Frame) -> Request:
        """Takes in a frame from the server, and gives the request that it answers, if any."""
        if frame["type"] == "update":
            view = frame["view"] if frame["resync"] else self.latest["view"] | frame["view"]
            # A copy, because a fault may go on to alter the frame.
            self.latest = json.loads(json.dumps(frame | {"view": view}))
        elif "re" in frame and not (frame["type"] == "error" and frame["table"]):
            self._answered.set()
            # Replies come in order, so this holds for a client that sends no ids too.
            return self.unanswered.popleft()
        return None

    async def settled(self) -> None:
        """Waits until every request so far has its reply."""
        while self.unanswered:
            self._answered.clear()
            await self._answered.wait()

    def drop(self) -> None:
        """As a lost network does: with no close frame."""
        self.dead = True
        self.client.transport.abort()
        self.server.transport.abort()

    def go_silent(self) -> None:
        """Both ends stay open. With nothing read, websocket pings get no answer either."""
        self.dead = True
        self.client.transport.pause_reading()

    async def close(self, code: CloseCode) -> None:
        self.dead = True
        await self.client.close(code)
