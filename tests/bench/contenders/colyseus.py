"""Colyseus, through its matchmaker and its MessagePack messages."""

import msgspec

from tests.bench.contenders.base import SEATS, Peer, Table
from tests.bench.wire import BINARY, post

_JOIN_ROOM, _ROOM_DATA = 10, 13
_PLAY = 0


class ColyseusTable(Table):
    async def seat(self):
        [port] = self.server.ports
        route = "create/blackbeard"
        for _ in range(SEATS):
            seat = await post(port, f"/matchmake/{route}")
            route = f"joinById/{seat['roomId']}"
            wire = await self.connect("/{processId}/{roomId}?sessionId={sessionId}".format(**seat))
            await wire.receive()
            wire.send(bytes([_JOIN_ROOM]), BINARY)
        await self.await_deal()

    def send_card(self):
        wire, card = self._next
        wire.send(bytes([_ROOM_DATA, _PLAY]) + msgspec.msgpack.encode(card), BINARY)

    def hear(self, wire, message):
        if message[0] != _ROOM_DATA:
            self.fail(message)
            return
        if b"legal" in message and (legal := msgspec.msgpack.decode(message[2:])["legal"]):
            self._next = wire, legal[0]
        self.told(wire)


class Colyseus(Peer):
    table_type = ColyseusTable

    def __init__(self):
        super().__init__("colyseus.js")
