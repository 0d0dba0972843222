"""Work that no request waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import structlog

from blackbeard_protocol.errors import Refusal

log = structlog.get_logger(__name__)

T = TypeVar("T")


class Tasks:
    """Owns background tasks, so that none is collected early, fails unseen or outlives the node."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def repeat(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work` for ever, with a rest before each run."""

        async def loop() -> None:
            while not self._closed:
                await asyncio.sleep(seconds)
                try:
                    await work()
                except Exception as error:
                    _report(error)

        self.spawn(loop())

    async def close(self) -> None:
        self._closed = True
        # Cancelled again until done, as Python 3.11's wait_for can swallow a cancellation.
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


async def hand_outcome(work: Awaitable[T], done: Callable[[T | Exception], None]) -> None:
    """Gives `done` the work's result, or what it raised."""
    try:
        result = await work
    except Exception as error:
        done(error)
    else:
        done(result)


def _report(error: BaseException) -> None:
    # A refusal means that Redis is away or a table is gone. Its cause was logged where it was
    # found, and all background work comes round again.
    if not isinstance(error, Refusal):
        log.error("background_work_failed", exc_info=error)
