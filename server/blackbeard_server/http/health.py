"""Health and metrics."""

import asyncio
import hmac

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.redis.database import Database, Unavailable
from blackbeard_server.support import metrics
from blackbeard_server.support.addresses import client_address
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.status import NodeStatus

_READY_SECONDS = 1.5
_PROXY_HEADERS = ("x-forwarded-for", "forwarded", "x-real-ip")


def health_routes(settings: Settings, status: NodeStatus, database: Database) -> APIRouter:
    router = APIRouter(tags=["operator"])

    @router.get("/healthz")
    async def healthz() -> dict[str, str]:
        """200 while the process lives."""
        return {"status": "ok"}

    @router.get("/readyz")
    async def readyz() -> dict[str, str]:
        """200 while Redis answers and the node is not draining, else 503."""
        if status.draining:
            raise Refusal("unavailable", "This node is shutting down.", retry_after_ms=1000)
        try:
            async with asyncio.timeout(_READY_SECONDS):
                await database.check_writable()
        except TimeoutError:
            raise Unavailable from None
        return {"status": "ok"}

    @router.get("/metrics", response_class=Response)
    async def read_metrics(request: Request) -> Response:
        """Prometheus text, for loopback or the bearer of the metrics token."""
        if not (_is_local(request) or _has_token(request, settings)):
            message = "Ask from loopback, or send the metrics token as `Authorization: Bearer`."
            raise Refusal("forbidden", message)
        return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)

    return router


def _is_local(request: Request) -> bool:
    # A proxy on this machine connects from loopback, but on behalf of anyone.
    if request.client is None or any(name in request.headers for name in _PROXY_HEADERS):
        return False
    return client_address(request.client.host, (), ()).is_loopback


def _has_token(request: Request, settings: Settings) -> bool:
    if settings.metrics_token is None:
        return False
    expected = f"Bearer {settings.metrics_token.get_secret_value()}"
    return hmac.compare_digest(request.headers.get("authorization", "").encode(), expected.encode())
