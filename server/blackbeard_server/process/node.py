"""Runs a node: its websockets and HTTP routes on one port."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, cast

import structlog
import uvicorn

from blackbeard_protocol.errors import Refusal
from blackbeard_server.context import Context
from blackbeard_server.http.connection import KEEP_ALIVE_SECONDS, HttpConnection
from blackbeard_server.process.parts import Parts
from blackbeard_server.store.nodes.neighbours import check_neighbours
from blackbeard_server.store.nodes.preflight import check_store, unusable
from blackbeard_server.store.redis.database import Database, Unavailable
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.version import VERSION
from blackbeard_server.websocket.handoff import Channels

log = structlog.get_logger(__name__)

_BACKLOG = 4096
_LAST_ANSWERS_SECONDS = 1


class _HttpServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Signals belong to whoever runs the node.


@asynccontextmanager
async def run_node(
    settings: Settings,
    redis_url: str,
    listener: socket.socket,
    clock: Clock | None = None,
    channels: Channels | None = None,
) -> AsyncIterator[Parts]:
    """Serves until the block is left, then drains. Raises `Failure` if Redis will not do."""
    async with AsyncExitStack() as stack:
        database = Database(redis_url, settings.replicas)
        stack.push_async_callback(database.close)
        facts = await check_store(database, redis_url)
        context = Context(settings, database, clock or Clock(), facts)
        stack.push_async_callback(context.close)
        parts = Parts(context, channels)
        try:
            await check_neighbours(database)
            await context.start()
        except Refusal as refusal:
            raise unusable(redis_url, refusal) from None
        server = _http_server(parts)
        # Or an `ok` would wait for its update's delayed ACK. Accepted sockets inherit this.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        serving = asyncio.create_task(server.serve([listener]))
        while not server.started:
            if (await asyncio.wait([serving], timeout=0.005))[0]:
                serving.result()
        log.info("node_started", node=context.node, version=VERSION)
        try:
            yield parts
        finally:
            await _drain(parts)
            server.should_exit = True
            await asyncio.wait([serving], timeout=_LAST_ANSWERS_SECONDS)
            # uvicorn would do this too, but log it as an error and not wait for their answers.
            for request in server.server_state.tasks:
                request.cancel()
            await serving
            log.info("node_stopped", node=context.node)


def _http_server(parts: Parts) -> uvicorn.Server:
    return _HttpServer(
        uvicorn.Config(
            parts.app,
            http=cast(
                Any, partial(HttpConnection, parts.context.settings, parts.gateway.shake_hands)
            ),
            ws="none",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            lifespan="off",
            backlog=_BACKLOG,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_LAST_ANSWERS_SECONDS + 1,
        )
    )


async def _drain(parts: Parts) -> None:
    """If this runs out of time, the other nodes finish it, as they would after a crash."""
    parts.context.status.draining = True
    with suppress(TimeoutError, Unavailable):
        async with asyncio.timeout(parts.context.settings.drain_seconds):
            await parts.gateway.drain()
            await parts.retire()
    parts.gateway.abort()
