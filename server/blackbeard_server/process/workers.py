"""Several nodes on one port, each in a process that is replaced if it dies or hangs."""

import asyncio
import os
import pickle
import socket
import sys
import tempfile
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import structlog

from blackbeard_server.process.listen import share
from blackbeard_server.process.signals import stop_signal
from blackbeard_server.support import metrics_folder
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings
from blackbeard_server.websocket.handoff import Channels

log = structlog.get_logger(__name__)

READY = "ready"
BEAT_SECONDS = 1
# A worker that misses so many beats has hung. One that is starting has longer.
HUNG_BEATS, STARTING_BEATS = 20, 120
RETRY_SECONDS = 1
# Beyond the drain's own deadline, after which a worker is killed.
GRACE_SECONDS = 5


@dataclass(frozen=True)
class WorkerConfig:
    """Sent through a pipe, since a command line would show the Redis password to everyone."""

    settings: Settings
    redis_url: str
    listener: int
    channels: Channels


def serve_workers(
    settings: Settings, redis_url: str, listener: socket.socket, ready: Callable[[], None]
) -> None:
    """Serves until the process is asked to stop, and drains every worker."""
    if sys.platform == "win32":
        raise Failure("Windows cannot share a port among workers: use WSL or Docker, or run one.")
    pairs = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(settings.workers)]
    outlets = tuple(outlet.detach() for _, outlet in pairs)
    channels = [Channels(n, inlet.detach(), outlets) for n, (inlet, _) in enumerate(pairs)]
    with tempfile.TemporaryDirectory(prefix="blackbeard-metrics-") as metrics:
        slots = [
            WorkerSlot(settings, redis_url, own, its_channels, metrics)
            for own, its_channels in zip(share(listener, settings.workers), channels, strict=True)
        ]
        asyncio.run(_serve(slots, ready))


async def _serve(slots: list["WorkerSlot"], ready: Callable[[], None]) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    supervising = asyncio.create_task(_supervise(slots, ready))
    await asyncio.wait([stopping, supervising], return_when=asyncio.FIRST_COMPLETED)
    supervising.cancel()
    try:
        with suppress(asyncio.CancelledError):
            await supervising
    finally:
        await asyncio.gather(*(slot.close() for slot in slots))


async def _supervise(slots: list["WorkerSlot"], ready: Callable[[], None]) -> None:
    for slot in slots:
        await slot.spawn()
    for slot in slots:
        await slot.until_ready()
    ready()
    await asyncio.gather(*(slot.keep_running() for slot in slots))


class WorkerSlot:
    """One worker's place. Its socket stays open, so that connections wait for a replacement."""

    def __init__(
        self,
        settings: Settings,
        redis_url: str,
        listener: socket.socket,
        channels: Channels,
        metrics: str,
    ) -> None:
        self._config = WorkerConfig(settings, redis_url, listener.fileno(), channels)
        self._listener = listener
        self._metrics = metrics
        self._worker: Process | None = None

    async def spawn(self) -> None:
        channels = self._config.channels
        try:
            self._worker = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", f"{__package__}.worker"),
                stdin=PIPE,
                stdout=PIPE,
                pass_fds=[self._config.listener, channels.inlet, *channels.outlets],
                env=os.environ | {metrics_folder.VARIABLE: self._metrics},
                # Ctrl-C reaches the parent alone, which passes it on.
                start_new_session=True,
            )
        except OSError as error:
            raise Failure(f"Could not start a worker: {error.strerror}.") from error
        assert self._worker.stdin
        self._worker.stdin.write(pickle.dumps(self._config))

    async def until_ready(self) -> None:
        report = await self._next_report(STARTING_BEATS)
        if report != READY:
            raise Failure(report or "A worker died as it started.")

    async def keep_running(self) -> None:
        while self._worker:
            while await self._next_report(HUNG_BEATS):
                pass
            status = await self._worker.wait()
            log.error("worker_died", worker=self._worker.pid, status=status)
            metrics_folder.forget_gauges(self._worker.pid, self._metrics)
            try:
                await self.spawn()
                await self.until_ready()
            except Failure as failure:
                log.error("worker_not_replaced", reason=str(failure))
                await asyncio.sleep(RETRY_SECONDS)

    async def _next_report(self, beats: int) -> str:
        """Empty if the worker has died, or was silent and has now been killed."""
        assert self._worker
        assert self._worker.stdout
        # Counted beat by beat, so that a pause of the whole machine costs only one.
        for _ in range(beats):
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    return (await self._worker.stdout.readline()).decode().strip()
        log.error("worker_hung", worker=self._worker.pid)
        with suppress(ProcessLookupError):
            self._worker.kill()
        return ""

    async def close(self) -> None:
        self._listener.close()
        if not self._worker:
            return
        with suppress(ProcessLookupError, TimeoutError):
            self._worker.terminate()
            async with asyncio.timeout(self._config.settings.drain_seconds + GRACE_SECONDS):
                await self._worker.wait()
        if self._worker.returncode is None:
            self._worker.kill()
        await self._worker.wait()
