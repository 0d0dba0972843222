"""The lightest client that will do: the load must cost less than the cheapest server."""

import asyncio
import json
import socket
import struct
import zlib
from collections import deque

from websockets.speedups import apply_mask

HOST = "127.0.0.1"
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10

_COMPRESSED = 0x40
_MASK = b"mask"
_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: YmxhY2tiZWFyZCBiZW5jaA==\r\n{offer}\r\n"
)
_OFFER = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"


class Wire(asyncio.Protocol):
    """A websocket. Messages wait for `receive` until `listen` gives them somewhere to go."""

    bytes_received = 0
    """By every wire, with the frames' headers."""

    def __init__(self):
        self.on_lost = lambda: None
        self._heard = self._keep
        self._kept = deque()
        self._buffer = b""
        self._inflater = None
        self._upgraded = False
        self._waiter = None

    @classmethod
    async def open(cls, port, path):
        """Offers compression, as a browser does."""
        _, wire = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        try:
            wire.transport.write(_UPGRADE.format(path=path, offer=_OFFER).encode())
            if not (response := await wire.receive()).startswith(b"HTTP/1.1 101"):
                raise ConnectionError(f"The upgrade was refused: {response!r}")
        except BaseException:
            wire.close()
            raise
        return wire

    async def receive(self):
        while not self._kept:
            if self.transport.is_closing():
                raise ConnectionError("The server closed a socket.")
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._kept.popleft()

    def listen(self, heard):
        self._heard = heard
        while self._kept:
            heard(self._kept.popleft())

    def send(self, payload, opcode=TEXT):
        if len(payload) < 126:
            head = struct.pack("!BB", 0x80 | opcode, 0x80 | len(payload))
        else:
            head = struct.pack("!BBH", 0x80 | opcode, 0x80 | 126, len(payload))
        if not self.transport.is_closing():
            self.transport.write(head + _MASK + apply_mask(payload, _MASK))

    def close(self):
        self.on_lost = lambda: None
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport
        # Closing resets, or tens of thousands of sockets would hold their ports for a minute.
        linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)

    def connection_lost(self, exc):
        self._wake()
        self.on_lost()

    def data_received(self, data):
        Wire.bytes_received += len(data)
        data = self._buffer + data
        start = 0 if self._upgraded else self._read_upgrade(data)
        while self._upgraded and len(data) - start >= 2:
            size, body = data[start + 1], start + 2
            if size >= 126:
                body += 2 if size == 126 else 8
                size = int.from_bytes(data[start + 2 : body])
            if body + size > len(data):
                break
            self._read_frame(data[start], data[body : body + size])
            start = body + size
        self._buffer = data[start:]

    def _read_upgrade(self, data):
        head, ended, _ = data.partition(b"\r\n\r\n")
        if not ended:
            return 0
        self._upgraded = True
        if b"permessage-deflate" in head:
            self._inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        self._keep(head)
        return len(head + ended)

    def _read_frame(self, first, payload):
        opcode = first & 0x0F
        if opcode <= BINARY:
            if first & _COMPRESSED:
                payload = self._inflater.decompress(payload + b"\0\0\xff\xff")
            self._heard(payload)
        elif opcode == PING:
            self.send(payload, PONG)
        elif opcode == CLOSE:
            self.send(payload[:2], CLOSE)
            self.transport.close()

    def _keep(self, message):
        self._kept.append(message)
        self._wake()

    def _wake(self):
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


async def post(port, path, **fields):
    """The peers seat their players over HTTP, thousands a second."""
    body = json.dumps(fields)
    reader, writer = await asyncio.open_connection(HOST, port)
    head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    writer.write(f"POST {path} HTTP/1.0\r\n{head}\r\n\r\n{body}".encode())
    response = await reader.read()
    writer.close()
    if not response.startswith(b"HTTP/1.1 200"):
        raise ConnectionError(f"{path} was refused: {response!r}")
    return json.loads(response.partition(b"\r\n\r\n")[2])
