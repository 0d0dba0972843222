"""What every route shares: its headers, HEAD, preflights, and an answer to a crash or a stop."""

import re
from asyncio import CancelledError

import structlog
from fastapi import Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackbeard_protocol.errors import Refusal
from blackbeard_server.http.errors import error_response

log = structlog.get_logger(__name__)

# Not /metrics: a page in the operator's browser would ask for it from loopback.
_PUBLIC = ("/v1/", "/healthz", "/readyz")
_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET",
    # Not Authorization, as a lobby's key does not belong in a browser.
    "Access-Control-Allow-Headers": "Cache-Control, Content-Type, X-Requested-With",
    "Access-Control-Max-Age": "86400",
}
_FOR_PLAYERS = re.compile(
    "/v1/(me(/.*)?|recover|sign-in|leaderboard|seasons/.*|tournaments(/.*)?|players/.*)"
)
"""A player's token is no cookie, so any page that has one may use it."""
_PLAYERS_PREFLIGHT = _PREFLIGHT | {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, X-Requested-With"
    ),
}
_DEFAULTS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Middleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # uvicorn keeps the original, and drops the body.
        for_players = _FOR_PLAYERS.fullmatch(scope["path"])
        reads = scope["method"] in ("GET", "OPTIONS") and scope["path"].startswith(_PUBLIC)
        public = for_players or reads
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                for name, value in (_DEFAULTS | _ANY_ORIGIN if public else _DEFAULTS).items():
                    headers.setdefault(name, value)
            await send(message)

        preflight = public and scope["method"] == "OPTIONS"
        allowed = _PLAYERS_PREFLIGHT if for_players else _PREFLIGHT
        app = Response(status_code=204, headers=allowed) if preflight else self._app
        try:
            await app(scope, receive, send_with_headers)
        except (Exception, CancelledError) as error:
            if started:
                raise
            await error_response(_refusal_for(error))(scope, receive, send_with_headers)


def _refusal_for(error: BaseException) -> Refusal:
    if isinstance(error, CancelledError):
        text = "This server is stopping. Send the request again."
        return Refusal("unavailable", text, retry_after_ms=100)
    log.error("request_failed", exc_info=error)
    return Refusal("internal", "The server failed. Its log has the cause.")
