"""One node in this process."""

import gc
import socket
from collections.abc import Callable

from blackbeard_server.process.loop import run_loop
from blackbeard_server.process.node import run_node
from blackbeard_server.process.signals import stop_signal
from blackbeard_server.support.settings import Settings
from blackbeard_server.websocket.handoff import Channels


def serve_node(
    settings: Settings,
    redis_url: str,
    listener: socket.socket,
    ready: Callable[[], None],
    channels: Channels | None = None,
) -> None:
    """Serves until the process is asked to stop, and drains."""

    async def serve() -> None:
        stop = stop_signal()
        async with run_node(settings, redis_url, listener, channels=channels):
            _calm_the_collector()
            ready()
            await stop.wait()

    run_loop(serve())


def _calm_the_collector() -> None:
    """Moves make almost no cycles, so frequent collections would only walk live connections."""
    gc.freeze()
    gc.set_threshold(50_000)
