"""SIGTERM and Ctrl-C both ask for a drain."""

import asyncio
import signal


def stop_signal() -> asyncio.Event:
    """An event that is set when the process is asked to stop. Asking again changes nothing."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
