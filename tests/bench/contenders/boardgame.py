"""boardgame.io, through its lobby and its socket.io messages."""

import json

from tests.bench.contenders.base import SEATS, Peer, Table, first_legal
from tests.bench.wire import post

_PING, _PONG = b"2", b"3"
_EVENT = b"42/blackbeard,"
_MOVE = _EVENT + (
    b'["update",{"type":"MAKE_MOVE","payload":{"type":"play","args":["%s"],"playerID":"%d",'
    b'"credentials":"%s"}},%d,"%s","%d"]'
)


class BoardgameTable(Table):
    async def seat(self):
        [port] = self.server.ports
        self._id = (await post(port, "/games/blackbeard/create", numPlayers=SEATS))["matchID"]
        self._credentials = []
        for seat in map(str, range(SEATS)):
            path = f"/games/blackbeard/{self._id}/join"
            key = (await post(port, path, playerID=seat, playerName="Guest"))["playerCredentials"]
            self._credentials.append(key.encode())
            wire = await self.connect("/socket.io/?EIO=4&transport=websocket")
            await wire.receive()
            wire.send(b"40/blackbeard,")
            await wire.receive()
            wire.send(_EVENT + json.dumps(["sync", self._id, seat, key, SEATS]).encode())
        await self.await_deal()

    def send_card(self):
        wire, card = self._next
        seat = self.wires.index(wire)
        key = self._credentials[seat]
        wire.send(_MOVE % (card, seat, key, self.turn - 1, self._id.encode(), seat))

    def hear(self, wire, message):
        if message == _PING:
            wire.send(_PONG)
        elif not message.startswith(b'["matchData"', len(_EVENT)):
            if card := self.card_offered(wire, message):
                self._next = wire, card
            self.told(wire)

    def card_offered(self, wire, message):
        return first_legal(message)


class PatchedTable(BoardgameTable):
    """Keeps each seat's `legal` up to date from JSON patches."""

    def __init__(self, server):
        super().__init__(server)
        self._legal = {}

    def card_offered(self, wire, message):
        if not self.turn:
            self._legal[wire] = json.loads(message[len(_EVENT) :])[2]["state"]["G"]["legal"]
        elif b"/G/legal" in message:
            for change in json.loads(message[len(_EVENT) :])[4]:
                if change["path"].startswith("/G/legal"):
                    _patch(self._legal[wire], change)
        return self._legal[wire] and self._legal[wire][0].encode()


def _patch(cards, change):
    place = change["path"].rpartition("/")[2]
    place = len(cards) if place == "-" else int(place)
    if change["op"] != "add":
        del cards[place]
    if change["op"] != "remove":
        cards.insert(place, change["value"])


class Boardgame(Peer):
    def __init__(self, *, patches):
        super().__init__("boardgame.js", "patches" if patches else "states")
        self.table_type = PatchedTable if patches else BoardgameTable
