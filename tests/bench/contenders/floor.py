"""Bare `websockets`, with no game: one frame in, and the same frame out to four."""

import sys

from tests.bench.contenders.base import SEATS, Server, Table
from tests.bench.machine import SERVERS, Program


class FloorTable(Table):
    async def seat(self):
        for _ in range(SEATS):
            await self.connect(f"/{id(self)}")
        await self.await_deal()

    def send_card(self):
        frame = b'{"type":"play","id":%d,"table":"K7QF2M9X","turn":%d,"card":"B13"}'
        self.wires[self.turn % SEATS].send(frame % (self.turn, self.turn))

    def hear(self, wire, message):
        self.told(wire)


class Floor(Server):
    table_type = FloorTable

    def set_up(self, folder, stack):
        return [Program(folder, sys.executable, SERVERS / "floor.py", "{port}")]
