"""One node in this process."""

import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from blackbeard_server.node import run_node
from blackbeard_server.serving.signals import stop_signal
from blackbeard_server.settings import Settings

if sys.platform == "win32":
    from asyncio import run
else:
    import resource

    from uvloop import run

# macOS calls its hard limit infinite, yet refuses a soft one as high as that.
FILE_LIMITS = (1_048_576, 65_536, 10_240)


def serve_node(
    settings: Settings, redis_url: str, listener: socket.socket, ready: Callable[[], None]
) -> None:
    """Serves until the process is asked to stop, and drains."""

    async def serve() -> None:
        stop = stop_signal()
        async with run_node(settings, redis_url, listener):
            _calm_the_collector()
            ready()
            await stop.wait()

    _raise_file_limit()
    run(serve())


def _calm_the_collector() -> None:
    """Moves make almost no cycles, so frequent collections would only walk live connections."""
    gc.freeze()
    gc.set_threshold(50_000)


def _raise_file_limit() -> None:
    """Each connection is an open file, and the usual soft limit is 1,024 or less."""
    if sys.platform == "win32":
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, *FILE_LIMITS):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
