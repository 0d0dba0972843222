"""A client that speaks raw JSON and keeps all that it hears. It shares no code with ours."""

import asyncio
import itertools
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

FAST = {"bot_delay_ms": 0, "rounds": 1}
"""Table options for a short game."""


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.texts = []
        self.frames = []
        self.latest = {}
        """Each table's newest update, with any deltas merged."""
        self.welcome = None
        self._ids = itertools.count(1)
        self._replies = []
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(url, proxy=None, **options))

    @property
    def id(self):
        return self.welcome["player"]["id"]

    @property
    def token(self):
        return self.welcome["token"]

    async def hello(self, **fields):
        self.welcome = await self.request("hello", protocol=1, **fields)
        assert self.welcome["type"] == "welcome", self.welcome
        return self

    async def request(self, type, **fields):
        """Gives the reply, whatever it is."""
        request_id = next(self._ids)
        await self.socket.send(json.dumps({"type": type, "id": request_id, **fields}))
        return await self.until(
            lambda: next((r for r in reversed(self._replies) if r.get("re") == request_id), None)
        )

    async def send_raw(self, frame, **options):
        """Sends a frame as it is, and gives the next reply."""
        count = len(self._replies)
        await self.socket.send(frame, **options)
        await self.until(lambda: len(self._replies) > count)
        return self._replies[count]

    async def ok(self, type, **fields):
        """Gives the table's id."""
        reply = await self.request(type, **fields)
        assert reply["type"] == "ok", reply
        return reply["table"]

    async def refused(self, type, **fields):
        """Gives the error's code."""
        reply = await self.request(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    def updates(self, table):
        return [f for f in self.frames if f["type"] == "update" and f["table"] == table]

    def events(self, table, type):
        return [e for u in self.updates(table) for e in u["events"] if e["type"] == type]

    def view(self, table):
        return self.latest[table]["view"]

    def you(self, table):
        return self.latest[table]["you"]

    async def until(self, condition, seconds=60):
        """Waits for frames until the condition is true, and gives its value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                if self._reader.done():
                    self._reader.result()
                    raise ConnectionError(f"closed with {self.socket.close_code}")
                self._news.clear()
                await self._news.wait()
        return value

    async def my_turn(self, table):
        """Waits, and gives the fields of a legal play; None if the table ends first."""
        await self.until(lambda: self.you(table)["legal"] or self.view(table)["result"])
        if legal := self.you(table)["legal"]:
            return {"table": table, "turn": self.view(table)["turn"]["number"], "card": legal[0]}
        return None

    async def play_out(self, table):
        while move := await self.my_turn(table):
            await self.ok("play", **move)
        return self.view(table)

    async def close_code(self):
        await asyncio.wait_for(asyncio.shield(self._reader), 60)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                async for text in self.socket:
                    assert isinstance(text, str), "the server sends text frames"
                    self._take(text)
                    self._news.set()
        finally:
            self._news.set()

    def _take(self, text):
        frame = json.loads(text)
        self.texts.append(text)
        self.frames.append(frame)
        if frame["type"] != "update":
            self._replies.append(frame)
        elif frame["resync"]:
            self.latest[frame["table"]] = frame
        else:
            before = self.latest[frame["table"]]
            assert frame["seq"] == before["seq"] + 1, "each change comes once, in order"
            self.latest[frame["table"]] = frame | {"view": before["view"] | frame["view"]}


async def seat_people(wires, **options):
    """Starts a table with these connections in seat order, and gives its id."""
    table = await wires[0].ok("create_table", seats=len(wires), options=options)
    for wire in wires[1:]:
        await wire.ok("join_table", table=table)
    await level(wires, table)
    return table


async def level(wires, table):
    """Waits until all have seen the newest change that any has seen."""
    seq = max(wire.latest[table]["seq"] for wire in wires)
    for wire in wires:
        await wire.until(lambda wire=wire: wire.latest[table]["seq"] >= seq)


def to_play(wires, table):
    return next(wire for wire in wires if wire.you(table)["legal"])


async def play_cards(wires, table, count):
    """Plays that many cards at a table of people, and gives each one's `(wire, move)`."""
    played = []
    for _ in range(count):
        wire = to_play(wires, table)
        move = await wire.my_turn(table)
        await wire.ok("play", **move)
        await level(wires, table)
        played.append((wire, move))
    return played
