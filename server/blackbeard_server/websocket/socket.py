"""One websocket, on the Sans-I/O layer of `websockets`.

Its asyncio layer costs two tasks a connection, and cannot evict a peer that has stopped reading.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from struct import Struct
from typing import cast

from websockets.extensions.permessage_deflate import enable_server_permessage_deflate
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from blackbeard_protocol.errors import CloseCode
from blackbeard_server.support.settings import Settings

FRAME_BYTES = 16 * 1024

_MOST_WAITING = 64
_CLOSING_SECONDS = 5
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)
# The header of a whole, unmasked text frame (RFC 6455, section 5.2).
_SHORT_HEADER, _LONG_HEADER = Struct("!BB").pack, Struct("!BBH").pack
_DEFLATE = enable_server_permessage_deflate(None)


class Socket(asyncio.Protocol):
    def __init__(
        self, settings: Settings, writer: "Writer", on_request: Callable[["Socket", Request], None]
    ) -> None:
        self.protocol = ServerProtocol(
            max_size=FRAME_BYTES, extensions=_DEFLATE if settings.compression else None
        )
        self.silent_rounds = 0
        """For the gateway to count in; any byte from the peer resets it."""
        self._unread_bytes = settings.unread_bytes
        self._on_request = on_request
        self._writer = writer
        self._unwritten: list[bytes] = []
        self._messages: deque[bytes] = deque()
        self._fragments = b""
        self._receiver: asyncio.Future[None] | None = None
        self._paused = False
        self._open = False
        self._abort_timer: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self.lost = self._loop.create_future()

    @property
    def peer(self) -> str:
        return str((self._transport.get_extra_info("peername") or ["0.0.0.0"])[0])

    def respond(self, response: Response) -> bool:
        """Answers the handshake, and says whether the websocket is now open."""
        self.protocol.send_response(response)
        self._open = self.protocol.state is State.OPEN
        self._flush()
        return self._open

    async def receive(self) -> bytes | None:
        """The next message, or None once there will be no more."""
        while not self._messages:
            if not self._open:
                return None
            if self._paused:
                self._paused = False
                self._transport.resume_reading()
            self._receiver = self._loop.create_future()
            await self._receiver
        return self._messages.popleft()

    def send(self, text: bytes) -> None:
        if not self._open:
            return
        size = len(text)
        if self.protocol.extensions or size >= 2**16:
            self.protocol.send_text(text)
            self._flush()
            return
        if not self._unwritten:
            self._writer.schedule(self)
        # Five frames leave for each move, and the library's general path is much slower.
        header = _SHORT_HEADER(0x81, size) if size < 126 else _LONG_HEADER(0x81, 126, size)
        self._unwritten += (header, text)

    def write(self) -> None:
        data = b"".join(self._unwritten)
        self._unwritten.clear()
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def ping(self) -> None:
        if self._open:
            self.protocol.send_ping(b"")
            self._flush()

    def close(self, code: CloseCode, reason: str) -> None:
        """Requests not yet begun are dropped: they get no reply, so the client sends them again."""
        self._messages.clear()
        if self._open:
            self._stop()
            self.protocol.send_close(code, reason)
            self._flush()

    def abort(self) -> None:
        self._stop()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=self._unread_bytes)

    def data_received(self, data: bytes) -> None:
        self.silent_rounds = 0
        protocol = self.protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if not isinstance(event, Frame):
                self._on_request(self, cast(Request, event))
                event.headers.clear()  # The parser holds the request for as long as it lives.
            elif event.opcode in _DATA and self._open:
                self._fragments += event.data
                if event.fin:
                    self._messages.append(self._fragments)
                    self._fragments = b""
        if protocol.state is not State.OPEN:
            self._stop()
        elif len(self._messages) > _MOST_WAITING and not self._paused:
            self._paused = True
            self._transport.pause_reading()
        if protocol.writes:
            self._flush()
        self._wake_receiver()

    def pause_writing(self) -> None:
        self.close(CloseCode.TRY_LATER, "You read too slowly.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop()
        if self._abort_timer:
            self._abort_timer.cancel()
        self.protocol.parser.close()  # Ends a cycle, so that the memory is freed at once.
        self.lost.set_result(None)

    def _flush(self) -> None:
        chunks = self.protocol.data_to_send()
        self._unwritten += chunks
        self.write()
        if SEND_EOF in chunks and not self._transport.is_closing():
            # A full close would reset a peer that is still sending, and lose it the reason.
            self._stop()
            self._transport.write_eof()

    def _stop(self) -> None:
        self._open = False
        self._wake_receiver()
        if self._abort_timer is None:
            self._abort_timer = self._loop.call_later(_CLOSING_SECONDS, self._transport.abort)
            if self._paused and not self._transport.is_closing():
                self._paused = False
                self._transport.resume_reading()

    def _wake_receiver(self) -> None:
        if self._receiver is not None and not self._receiver.done():
            self._receiver.set_result(None)


class Writer:
    """Writes each socket once a turn of the loop, so that an update and its `ok` share a packet."""

    def __init__(self) -> None:
        self._sockets: list[Socket] = []

    def schedule(self, socket: Socket) -> None:
        if not self._sockets:
            asyncio.get_running_loop().call_soon(self._write)
        self._sockets.append(socket)

    def _write(self) -> None:
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            socket.write()
