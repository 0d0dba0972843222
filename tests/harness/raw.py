"""A peer that writes bytes as they are, and the endless streams that a bad one might send."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

from websockets.frames import Frame, Opcode

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
CHUNKED = b"POST /v1/tokens HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"


def handshake(path="/ws", headers=""):
    return (
        f"GET {path} HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n{headers}"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    ).encode()


def frame(opcode, data=b"", fin=True):
    """Masked with zeros, so that a stream is the same on every run."""
    head = Frame(Opcode[opcode], data, fin).serialize(mask=False)[: -len(data) or None]
    return bytes([head[0], head[1] | 0x80]) + head[2:] + bytes(4) + data


FLOODS = {
    # name: what comes first, what is then repeated, and the HTTP status or close code it earns
    "empty fragments": (handshake() + frame("TEXT", b"{", False), frame("CONT", fin=False), 1008),
    "pings": (handshake(), frame("PING"), 1008),
    "pongs": (handshake(), frame("PONG"), 1008),
    "empty messages": (handshake(), frame("TEXT"), 1008),
    "one long frame": (handshake() + b"\x81\xff" + (2**40).to_bytes(8), b"\0", 1009),
    "header lines": (b"GET / HTTP/1.1\r\n", b"a: b\r\n", 431),
    "one long header": (b"GET / HTTP/1.1\r\na: ", b"b", 431),
    "one long URL": (b"GET /", b"a", 431),
    "blank lines": (b"", b"\r\n", 431),
    "tiny chunks": (CHUNKED, b"1\r\n \r\n", 413),
    "trailers": (CHUNKED + b"0\r\n", b"a: b\r\n", 413),
    "bytes after a refusal": (handshake("/elsewhere"), b"\0", 404),
}


class Peer:
    def __init__(self, reader, writer):
        self.reader, self.writer, self.write = reader, writer, writer.write

    async def response(self):
        """The next HTTP response: its status, head and body."""
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?i)content-length: (\d+)", head)
        return int(head[9:12]), head, await self.reader.readexactly(int(length[1]) if length else 0)

    async def frame(self):
        first, size = await self.reader.readexactly(2)
        if size == 126:
            size = int.from_bytes(await self.reader.readexactly(2))
        return Opcode(first & 15).name, await self.reader.readexactly(size)

    async def verdict(self):
        """The HTTP status, or the close code if a websocket was opened."""
        if (status := (await self.response())[0]) != 101:
            return status
        while (received := await self.frame())[0] != "CLOSE":
            pass
        return int.from_bytes(received[1][:2])

    async def until_closed(self):
        with suppress(ConnectionError):
            while await self.reader.read(2**16):
                pass


@asynccontextmanager
async def raw_peer(node, sent=b""):
    peer = Peer(*await asyncio.open_connection("127.0.0.1", node.port))
    try:
        peer.write(sent)
        async with asyncio.timeout(60):
            yield peer
    finally:
        peer.writer.transport.abort()
