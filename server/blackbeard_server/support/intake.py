"""Shares the event loop fairly among connections, whatever they send."""

import asyncio
from collections.abc import Callable

SLICE_BYTES = 4096
_DISCARD_PAUSE_SECONDS = 0.02


class Intake:
    """Gives a connection's parser one slice each turn of the loop, and reads no more meanwhile.

    A parser works through all that it is given, and one turn can read megabytes from one peer.
    """

    __slots__ = ("_discarding", "_next_turn", "_waiting", "parse", "parsed", "transport")

    def __init__(self, transport: asyncio.Transport, parse: Callable[[bytes], int]) -> None:
        self.transport = transport
        self.parse = parse
        """Gives how many bytes it took. Once it has taken none, its owner must call `resume`."""
        self.parsed: Callable[[], None] | None = None
        """Is called after each slice, when `is_empty` is true to it."""
        self._waiting = b""
        self._next_turn: asyncio.Handle | None = None
        self._discarding = False

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def feed(self, data: bytes) -> None:
        if self._discarding:
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(_DISCARD_PAUSE_SECONDS, self._read_on)
            return
        self._waiting += data
        taken = self.parse(self._waiting[:SLICE_BYTES])
        self._waiting = self._waiting[taken:]
        if self._waiting:
            self.transport.pause_reading()
            if taken:
                self.resume()
        if self.parsed:
            self.parsed()

    def resume(self) -> None:
        if self._waiting and self._next_turn is None:
            self._next_turn = asyncio.get_running_loop().call_soon(self._go_on)

    def hang_up(self) -> None:
        """Reads on, slowly. Closing would reset a peer that still sends, and lose it our reason."""
        self._discarding = True
        self._waiting = b""
        if not self.transport.is_closing():
            try:
                self.transport.write_eof()
            except OSError:  # asyncio's own loop raises it if the peer has gone.
                self.transport.abort()
        self._read_on()

    def close(self) -> None:
        """Ends a cycle with the parser's owner, so that their memory is freed at once."""
        self._waiting = b""
        self.parse, self.parsed = len, None

    def _go_on(self) -> None:
        self._next_turn = None
        if self._waiting and not self.transport.is_closing():
            self.feed(b"")
            if not self._waiting:
                self._read_on()

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
