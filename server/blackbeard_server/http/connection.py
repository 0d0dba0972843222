"""A connection before it is a websocket, or if it never becomes one.

uvicorn limits neither a request's size or time nor the pipelined requests that it queues. So its
parser is fed a line at a time, and never past the request that is being answered.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from websockets.datastructures import Headers
from websockets.http11 import Request

from blackbeard_protocol.errors import Refusal
from blackbeard_server.http.errors import error_response
from blackbeard_server.http.reading import BODY_BYTES
from blackbeard_server.support.intake import Intake
from blackbeard_server.support.settings import Settings

KEEP_ALIVE_SECONDS = 75
"""Longer than the minute for which load balancers reuse a connection."""

_URL_BYTES = 8 * 1024
_HEADER_BYTES = 32 * 1024
# Room for the largest body, however it is cut into chunks.
_WIRE_BODY_BYTES = 8 * BODY_BYTES
_CLOSING_SECONDS = 5


class HttpConnection(HttpToolsProtocol):
    def __init__(
        self, settings: Settings, open_websocket: Callable[[Intake, Request], None], **options: Any
    ) -> None:
        super().__init__(**options)
        self._settings = settings
        self._open_websocket = open_websocket
        self._deadline: asyncio.TimerHandle | None = None
        self._expect_request()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._intake = Intake(transport, self._parse)
        self._abort_in(self._settings.hello_seconds)

    def data_received(self, data: bytes) -> None:
        self._intake.feed(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._abort_in(self._settings.silence_seconds)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._abort_when_idle()
        self._intake.resume()

    def connection_lost(self, exc: Exception | None) -> None:
        self._abort_in(None)
        self._unset_keepalive_if_required()
        self._intake.close()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._unset_keepalive_if_required()
        self._abort_in(self._settings.hello_seconds)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self._in_body, self._room = True, _WIRE_BODY_BYTES
            self._body_left = int(dict(self.headers).get(b"content-length", 0))

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()
            self._expect_request()
            self._abort_when_idle()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._intake.resume()

    def _expect_request(self) -> None:
        self._in_body, self._body_left, self._room = False, 0, _URL_BYTES + _HEADER_BYTES

    def _parse(self, data: bytes) -> int:
        taken = 0
        while taken < len(data) and not self._is_answering():
            size = self._body_left or data.find(b"\n", taken) + 1 - taken
            piece = data[taken : taken + size] if size > 0 else data[taken:]
            taken += len(piece)
            if not self._parse_piece(piece):
                break
        return taken

    def _is_answering(self) -> bool:
        if self._in_body or self.cycle is None:
            return False
        return self.flow.write_paused or not self.cycle.response_complete

    def _parse_piece(self, piece: bytes) -> bool:
        """Gives whether to go on."""
        self._body_left = max(0, self._body_left - len(piece))
        self._room -= len(piece)
        if self._room < 0:
            if self._in_body:
                return self._refuse(413, f"A body may have {BODY_BYTES} bytes at most.")
            return self._refuse(
                431, f"A request may have {_URL_BYTES} bytes of URL and {_HEADER_BYTES} of headers."
            )
        try:
            self.parser.feed_data(piece)
        except HttpParserError:
            return self._refuse(400, "This is not valid HTTP/1.1. This port speaks no TLS.")
        except HttpParserUpgrade:
            return self._upgrade()
        return True

    def _upgrade(self) -> bool:
        method = self.parser.get_method()
        version = f"HTTP/{self.parser.get_http_version()}"
        if method == b"CONNECT":
            return self._refuse(400, "This server is not a proxy.")
        if dict(self.headers).get(b"upgrade", b"").lower() == b"websocket":
            headers = Headers()
            for name, value in self.headers:
                if value:
                    headers.set_insecure(name.decode("latin-1"), value.decode("latin-1"))
            self._abort_in(None)
            self.connections.discard(self)
            self.parser = None  # type: ignore[assignment]
            request = Request(self.url.decode("latin-1"), headers, method.decode(), version)
            self._open_websocket(self._intake, request)
            return False
        # Such as h2c. The parser would skip the body, so a new one gets the head without the offer.
        lines = [b" ".join((method, self.url, version.encode()))]
        lines += [b": ".join(header) for header in self.headers if header[0] != b"upgrade"]
        self.parser = HttpRequestParser(self)
        self._expect_request()
        return self._parse_piece(b"\r\n".join([*lines, b"", b""]))

    def _refuse(self, status: int, message: str) -> bool:
        if self._in_body:
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        if not (self.transport.is_closing() or (self._in_body and self.cycle.response_started)):
            response = error_response(Refusal("invalid_request", message), status)
            headers = [*response.raw_headers, (b"connection", b"close")]
            head = STATUS_LINE[status] + b"".join(b"%s: %s\r\n" % pair for pair in headers)
            self.transport.write(head + b"\r\n" + response.body)
        self._intake.hang_up()
        self._abort_in(_CLOSING_SECONDS)
        return False

    def _abort_when_idle(self) -> None:
        """uvicorn closes first, but then waits for ever on a peer that does not read."""
        self._abort_in(KEEP_ALIVE_SECONDS + self._settings.silence_seconds)

    def _abort_in(self, seconds: float | None) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(seconds, self.transport.abort) if seconds else None
