"""A client that recovers in the one way that the protocol offers, and writes everything down."""

import asyncio
import itertools
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

PATIENCE_SECONDS = 4
"""After this long without a reply, the link counts as dead."""


class Player:
    """`entrance` is the request that brings it to its table: `watch` makes it a spectator.

    Its `history` is a list of `["sent" | "heard", text]`, and `["connected", url]`.
    """

    def __init__(self, urls, luck, entrance, token=None):
        self.history = []
        self.table = asyncio.get_running_loop().create_future()
        self.on_new_turn = lambda: None
        self._turn = -1
        self._urls = urls
        self._luck = luck
        self._entrance = entrance
        self._hello = {"type": "hello", "protocol": 1, "token": token}
        self._hello["deltas"] = luck.random() < 0.5
        self._ids = itertools.count()
        self._view, self._you = {}, None
        self._plays = []
        self._unanswered = None

    async def play_to_the_end(self):
        while self._unanswered or not self._view.get("result"):
            try:
                await self._visit(self._luck.choice(self._urls))
            except (OSError, WebSocketException):
                await asyncio.sleep(self._luck.uniform(0.02, 0.2))

    async def _visit(self, url):
        self._socket = await connect(url, proxy=None, open_timeout=PATIENCE_SECONDS)
        self.history.append(["connected", url])
        try:
            self._hello["token"] = (await self._ask(self._hello))["token"]
            entered = await self._ask(self._entrance)
            if not self.table.done():
                self.table.set_result(entered["table"])
            while self._unanswered or not self._view["result"]:
                self._unanswered = self._unanswered or await self._next_request()
                if self._unanswered:
                    await self._ask(self._unanswered | {"table": entered["table"]})
                    self._unanswered = None
        finally:
            self._socket.transport.abort()

    async def _next_request(self):
        """Mostly a card. The rest is there to race with other seats' cards, on other nodes."""
        you, view, lot = self._you, self._view, self._luck.random()
        if you and view["turn"]:
            if view["seats"][you["seat"]]["autopilot"] and lot < 0.5:
                return {"type": "autopilot", "on": False}
            if you["legal"]:
                await asyncio.sleep(self._thinking_seconds())
                card = self._luck.choice(you["legal"])
                self._plays.append({"type": "play", "turn": view["turn"]["number"], "card": card})
                return self._plays[-1]
            if lot < 0.03:
                return {"type": "emote", "emote": "arr"}
            if lot < 0.04 and self._plays:
                return self._luck.choice(self._plays)
            if lot < 0.045:
                return {"type": "autopilot", "on": True}
        with suppress(TimeoutError):
            await self._hear(seconds=1)
            return None
        await self._ask({"type": "ping"})
        return None

    def _thinking_seconds(self):
        if self._view["options"]["turn_seconds"] == 1 and self._luck.random() < 0.03:
            return self._luck.uniform(0.97, 1.01)  # The card and the timeout arrive together.
        return self._luck.uniform(0, 0.06)

    async def _ask(self, request):
        while True:
            request_id = next(self._ids)
            text = json.dumps(request | {"id": request_id})
            self.history.append(["sent", text])
            await self._socket.send(text)
            while (reply := await self._hear(PATIENCE_SECONDS)).get("re") != request_id:
                pass
            if reply.get("retry_after_ms") is None:
                return reply
            await asyncio.sleep(self._luck.uniform(0.1, 0.5))

    async def _hear(self, seconds):
        async with asyncio.timeout(seconds):
            text = await self._socket.recv()
        self.history.append(["heard", text])
        frame = json.loads(text)
        if frame["type"] == "update":
            self._view, self._you = self._view | frame["view"], frame["you"]
            if (turn := self._view["turn"]) and turn["number"] > self._turn:
                self._turn = turn["number"]
                self.on_new_turn()
        return frame
