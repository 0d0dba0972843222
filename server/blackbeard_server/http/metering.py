"""Holds every HTTP request to its address's share of the node's time."""

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackbeard_protocol.errors import Refusal
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.errors import error_response
from blackbeard_server.support.budgets import Budgets

# A proxy that nobody has named shares its address with all its clients.
_PROBES = ("/healthz", "/readyz", "/metrics")


class Metering:
    def __init__(self, app: ASGIApp, callers: Callers, budgets: Budgets) -> None:
        self._app = app
        self._callers = callers
        self._work = budgets.work
        self._files = budgets.files

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if scope["path"] in _PROBES or (source := self._callers.source(request)) is None:
            await self._app(scope, receive, send)
            return
        if scope["path"].startswith("/static/"):
            await self._for_file(source)(scope, receive, send)
            return
        try:
            await self._check(request, source)
        except Refusal as refusal:
            await error_response(refusal)(scope, receive, send)
            return

        async def send_counted(message: Message) -> None:
            meter.sent_bytes += len(message.get("body", b""))
            await send(message)

        with self._work.metering(source) as meter:
            await self._app(scope, receive, send_counted)

    def _for_file(self, source: str) -> ASGIApp:
        """Files have a budget of their own, since a page fails for want of any one."""
        if wait := self._files.take(source):
            message = "Your address has asked for too many files. Wait, and load the page again."
            return error_response(Refusal("rate_limited", message, retry_after_ms=wait))
        return self._app

    async def _check(self, request: Request, source: str) -> None:
        try:
            self._work.check_address(source)
        except Refusal:
            if not await self._callers.is_trusted(request):
                raise
