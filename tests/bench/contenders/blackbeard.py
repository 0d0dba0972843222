"""`blackbeard serve`, with its default settings."""

import asyncio
import json
import sys
from functools import partial

from tests.bench.contenders.base import SEATS, Server, Table, first_legal
from tests.bench.machine import Program
from tests.harness.redis import RedisServer
from tests.harness.releases import RELEASES, Release

CARDS_A_ROUND = 60

_ENDED = b'"status":"ended"'


class BlackbeardTable(Table):
    rounds = 12
    turn_seconds = 59  # Time for the other contenders' windows, yet near enough for a timer.

    def __init__(self, server):
        super().__init__(server)
        self.id = None
        self.tokens = []
        self._replies = {}
        self._news = self._news_of_turn()

    @property
    def is_over(self):
        return self.turn == CARDS_A_ROUND * self.rounds

    async def seat(self):
        for _ in range(SEATS):
            await self.greet()
        await self.begin_game()

    async def greet(self):
        wire = await self.connect("/ws")
        wire.listen(partial(self.hear, wire))
        welcome = await self.ask(wire, "hello", protocol=1, deltas=self.server.deltas)
        self.tokens.append(welcome["token"])
        return wire

    async def create(self):
        options = {"rounds": self.rounds, "turn_seconds": self.turn_seconds}
        reply = await self.ask(self.wires[0], "create_table", seats=SEATS, options=options)
        self.id, self.turn = reply["table"], 0

    async def begin_game(self):
        await self.create()
        self._news = self._news_of_turn()
        dealt = self.expect_news()
        for wire in self.wires[1:SEATS]:
            await self.ask(wire, "join_table", table=self.id)
        for wire in self.wires[SEATS:]:
            await self.ask(wire, "watch", table=self.id)
        await dealt

    async def add_spectators(self, count):
        for _ in range(count):
            await self.ask(await self.greet(), "watch", table=self.id)

    async def prepare(self):
        if self.is_over:
            await self.ask_all("unwatch")
            await self.begin_game()

    def ask_all(self, kind):
        return asyncio.gather(*(self.ask(wire, kind, table=self.id) for wire in self.wires))

    def ask(self, wire, kind, **fields):
        wire.send(json.dumps({"type": kind, "id": "asked", **fields}).encode())
        reply = self._replies[wire] = asyncio.get_running_loop().create_future()
        return reply

    def send_card(self):
        wire, card = self._next
        self._news = self._news_of_turn()
        frame = b'{"type":"play","id":%d,"table":"%s","turn":%d,"card":"%s"}'
        wire.send(frame % (self.turn, self.id.encode(), self.turn - 1, card))

    def hear(self, wire, message):
        if self._news in message:
            if card := first_legal(message):
                self._next = wire, card
            self.told(wire)
        elif message.startswith(b'{"type":"error"'):
            self.fail(message.decode())
        elif b'"re":"asked"' in message and not (reply := self._replies.pop(wire)).done():
            reply.set_result(json.loads(message))

    def fail(self, cause):
        super().fail(cause)
        for reply in self._replies.values():
            if not reply.done():
                reply.set_exception(self._failure)

    def _news_of_turn(self):
        return _ENDED if self.is_over else b'"turn":{"number":%d,' % self.turn


class Blackbeard(Server):
    table_type = BlackbeardTable
    module = "blackbeard_server"

    def __init__(self, *, deltas, nodes=1, hashed=False, released=False, **settings):
        super().__init__()
        self.deltas = deltas
        self.hashed = hashed
        self._nodes = nodes
        self._released = released
        self._variables = {f"BLACKBEARD_{k.upper()}": str(v) for k, v in settings.items()}

    def set_up(self, folder, stack):
        durability = ("--appendonly", "yes", "--appendfsync", "everysec")
        self.redis = stack.enter_context(RedisServer(folder, "redis", *durability))
        options = ("--port", "{port}", "--redis-url", self.redis.url)
        python = Release.unpack(RELEASES[-1], folder).python if self._released else [sys.executable]
        command = (*python, "-m", self.module, "serve", *options)
        return [Program(folder, *command, **self._variables) for _ in range(self._nodes)]
