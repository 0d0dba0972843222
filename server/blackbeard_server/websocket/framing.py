"""Makes whole messages of a peer's frames, and limits the frames that carry none."""

import time
from collections import deque
from collections.abc import Sequence
from typing import Any

from websockets.extensions.permessage_deflate import enable_server_permessage_deflate
from websockets.frames import CLOSE, CTRL_OPCODES, TEXT, Frame
from websockets.protocol import OPEN
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from blackbeard_protocol.errors import CloseCode
from blackbeard_server.support.rates import Bucket

MOST_FRAGMENTS = 256
PINGS_PER_SECOND, PING_BURST = 50, 500

_DEFLATE = enable_server_permessage_deflate(None)


class Framing(ServerProtocol):
    """The library parses, and closes with 1007 when `recv_frame` fails to decode a text."""

    def __init__(self, message_bytes: int, compression: bool) -> None:
        # Open from the start, since the HTTP connection has already read the handshake.
        super().__init__(
            state=OPEN, max_size=message_bytes, extensions=_DEFLATE if compression else None
        )
        self.messages: deque[bytes] = deque()
        self._fragments: tuple[Frame, ...] = ()
        self._pings: Bucket | None = None

    @property
    def is_between_messages(self) -> bool:
        """The library keeps no such flag, so this looks at where its parser is waiting."""
        waiting: Any = self.parser
        while waiting.gi_yieldfrom is not None:
            waiting = waiting.gi_yieldfrom
        return waiting.__name__ == "at_eof" and not (self._fragments or self.messages)

    def select_subprotocol(self, subprotocols: Sequence[Subprotocol]) -> Subprotocol | None:
        """We have none, but a browser that offers some hangs up unless one is chosen."""
        return next(iter(subprotocols), None)

    def recv_frame(self, frame: Frame) -> None:
        if frame.opcode is TEXT and frame.fin and not self._fragments:
            self._deliver(bytes(frame.data), is_text=True)
            return
        if frame.opcode is CLOSE:
            self.current_size = None  # RFC 6455 allows a close between fragments.
        super().recv_frame(frame)
        self.events.clear()
        if frame.opcode not in CTRL_OPCODES:
            self._add_fragment(frame)
        elif frame.opcode is not CLOSE:
            self._count_ping()

    def _add_fragment(self, frame: Frame) -> None:
        self._fragments += (frame,)
        if frame.fin:
            fragments, self._fragments = self._fragments, ()
            self._deliver(b"".join(f.data for f in fragments), fragments[0].opcode is TEXT)
        elif len(self._fragments) >= MOST_FRAGMENTS:
            self.fail(CloseCode.POLICY, f"A message may have {MOST_FRAGMENTS} fragments.")

    def _count_ping(self) -> None:
        now = int(time.monotonic() * 1000)
        self._pings = self._pings or Bucket(PINGS_PER_SECOND, PING_BURST, now)
        if self._pings.take(now):
            self.fail(CloseCode.POLICY, f"You may send {PINGS_PER_SECOND} pings or pongs a second.")

    def _deliver(self, message: bytes, is_text: bool) -> None:
        if is_text:
            message.decode()
        if self._state is OPEN:
            self.messages.append(message)
        else:
            self._count_ping()  # Or a peer that ignores our close could keep us parsing.
