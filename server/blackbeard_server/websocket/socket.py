"""One websocket, on the Sans-I/O layer of `websockets`.

Its asyncio layer costs two tasks a connection, and cannot evict a peer that has stopped reading.
"""

import asyncio
from collections.abc import Callable

from websockets.http11 import Response
from websockets.protocol import OPEN, SEND_EOF

from blackbeard_protocol.errors import CloseCode
from blackbeard_server.support.intake import Intake
from blackbeard_server.support.settings import Settings
from blackbeard_server.websocket.framing import Framing
from blackbeard_server.websocket.writer import MOST_TEXT_BYTES, Writer

FRAME_BYTES = 16 * 1024

_MOST_WAITING = 64
_CLOSING_SECONDS = 5


class Socket(asyncio.Protocol):
    def __init__(self, settings: Settings, intake: Intake, writer: Writer) -> None:
        """Takes a connection over, once its handshake has been read."""
        self.protocol = Framing(FRAME_BYTES, settings.compression)
        self.silent_rounds = 0
        """For the gateway to count in; any byte from the peer resets it."""
        self._writer = writer
        self._messages = self.protocol.messages
        self.is_open = False
        self._abort_timer: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self.lost = self._loop.create_future()
        self._intake = intake
        self._transport = intake.transport
        self._transport.set_protocol(self)
        self._transport.set_write_buffer_limits(high=settings.unread_bytes)
        intake.parse = self._parse

    @property
    def peer(self) -> str:
        return str((self._transport.get_extra_info("peername") or ["0.0.0.0"])[0])

    def respond(self, response: Response) -> bool:
        """Answers the handshake, and says whether the websocket is now open."""
        self.is_open = response.status_code == 101
        self.protocol.writes.append(response.serialize())
        if not self.is_open:
            self.protocol.writes.append(SEND_EOF)
        self._flush()
        return self.is_open

    def take_over(self, unanswered: bytes) -> None:
        """In place of `respond`, for a websocket that another worker opened."""
        self.is_open = True
        self._messages.append(unanswered)

    def fileno(self) -> int:
        return int(self._transport.get_extra_info("socket").fileno())

    def is_at_rest(self) -> bool:
        """Whether another process could go on with it: nothing is half read, or left to write."""
        if not self.is_open or self.protocol.extensions:
            return False
        self._flush()
        unwritten = self._transport.is_closing() or self._transport.get_write_buffer_size()
        return not unwritten and self._intake.is_empty and self.protocol.is_between_messages

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called when a message may have come, and when the socket has closed."""
        self._intake.parsed = listener

    @property
    def has_message(self) -> bool:
        return bool(self._messages)

    def receive(self) -> bytes | None:
        """The next message, if one has come."""
        if not self._messages:
            return None
        message = self._messages.popleft()
        if not self._messages:
            self._intake.resume()
        return message

    def send(self, text: bytes) -> None:
        if not self.is_open:
            return
        if self.protocol.extensions or len(text) > MOST_TEXT_BYTES:
            self.protocol.send_text(text)
            self._flush()
        else:
            self._writer.send_text(self._transport, text)

    def ping(self) -> None:
        if self.is_open:
            self.protocol.send_ping(b"")
            self._flush()

    def close(self, code: CloseCode, reason: str) -> None:
        """Requests not yet begun are dropped: they get no reply, so the client sends them again."""
        self._messages.clear()
        if self.is_open:
            self._stop()
            self.protocol.send_close(code, reason)
            self._flush()

    def abort(self) -> None:
        self._stop()
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self.silent_rounds = 0
        self._intake.feed(data)

    def pause_writing(self) -> None:
        self.close(CloseCode.TRY_LATER, "You read too slowly.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop()
        if self._abort_timer:
            self._abort_timer.cancel()
        self._intake.close()
        self.protocol.parser.close()  # Ends a cycle, so that the memory is freed at once.
        self.lost.set_result(None)

    def _parse(self, data: bytes) -> int:
        if len(self._messages) > _MOST_WAITING and self.is_open:
            return 0
        protocol = self.protocol
        protocol.receive_data(data)
        if protocol.state is not OPEN:
            self._stop()
        if protocol.writes:
            self._flush()
        return len(data)

    def _flush(self) -> None:
        chunks = self.protocol.data_to_send()
        self._writer.write_now(self._transport, b"".join(chunks))
        if SEND_EOF in chunks and not self._transport.is_closing():
            self._stop()
            self._intake.hang_up()

    def _stop(self) -> None:
        self.is_open = False
        if self._abort_timer is None:
            self._abort_timer = self._loop.call_later(_CLOSING_SECONDS, self._transport.abort)
            self._intake.resume()
            if listener := self._intake.parsed:
                self._loop.call_soon(listener)  # Not now: a table may be going round its watchers.
