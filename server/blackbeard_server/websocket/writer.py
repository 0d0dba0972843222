"""Writes all that sockets were sent in one turn of the loop, together at its end.

A mover's update and `ok` then share a packet. And the kernel's code does not run between one
table's and the next, where it would push the interpreter's out of the processor's caches.
"""

import asyncio
from functools import lru_cache
from struct import pack

MOST_TEXT_BYTES = 2**16 - 1


@lru_cache(maxsize=4096)
def _header(size: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, section 5.2). The library's way is slower."""
    return pack("!BB", 0x81, size) if size < 126 else pack("!BBH", 0x81, 126, size)


class Writer:
    __slots__ = ("_frame", "_text", "_unwritten")

    def __init__(self) -> None:
        self._unwritten: dict[asyncio.WriteTransport, bytes] = {}
        self._text, self._frame = b"", _header(0)

    def send_text(self, transport: asyncio.WriteTransport, text: bytes) -> None:
        if text is not self._text:  # A table's spectators all get one same text.
            self._text, self._frame = text, _header(len(text)) + text
        if transport in self._unwritten:
            self._unwritten[transport] += self._frame
            return
        if not self._unwritten:
            asyncio.get_running_loop().call_soon(self._write_all)
        self._unwritten[transport] = self._frame

    def write_now(self, transport: asyncio.WriteTransport, data: bytes) -> None:
        """After what it was sent before."""
        data = self._unwritten.pop(transport, b"") + data
        if data and not transport.is_closing():
            transport.write(data)

    def _write_all(self) -> None:
        unwritten, self._unwritten = self._unwritten, {}
        for transport, data in unwritten.items():
            if not transport.is_closing():
                transport.write(data)
