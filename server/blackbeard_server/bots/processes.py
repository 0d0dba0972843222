"""The processes that search for `hard`.

They are started afresh and never forked, so they hold none of the server's sockets or locks.
`ProcessPoolExecutor` would not do: its workers import the whole server and outlive a `kill -9` of
it, one death fails every search, and before Python 3.14 it cannot end a worker that is stuck.
Nor would `anyio.to_process`, which forks in the event loop and imports from the working directory.
"""

import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from threading import Lock
from typing import Any

import structlog

from blackbeard_server.bots.bits import Cards

_log = structlog.get_logger()


class Processes:
    def __init__(self, size: int) -> None:
        self._workers = [_Worker() for _ in range(size)]
        # Last in, first out: a second process starts only when the first is busy.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        # Threads do the starting and the waiting, so that neither holds up the event loop.
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="bot")
        self._searches: set[Future[Cards | None]] = set()

    @property
    def backlog(self) -> int:
        """The searches that a new one would wait for."""
        return len(self._searches) // len(self._workers)

    def search(self, *arguments: Any) -> Future[Cards | None]:
        """Queues `hard.choose(*arguments)`. None means that the worker failed."""
        future = self._threads.submit(self._search, arguments)
        self._searches.add(future)
        future.add_done_callback(self._searches.discard)
        return future

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _search(self, arguments: tuple[Any, ...]) -> Cards | None:
        worker = self._idle.get()
        try:
            # A worker that died while idle is found out only now, and deserves a second try.
            return worker.ask(arguments) or worker.ask(arguments)
        finally:
            self._idle.put(worker)


class _Worker:
    """One process, started when it is first asked and again after it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = Lock()

    def ask(self, arguments: tuple[Any, ...]) -> Cards | None:
        try:
            with self._lock:
                if self._closed:
                    return None
                process = self._process = self._process or _start()
            assert process.stdin is not None
            assert process.stdout is not None
            process.stdin.write(pickle.dumps(arguments))
            process.stdin.flush()
            card: Cards = pickle.load(process.stdout)
        # ValueError is a pipe that `close` has closed.
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            if not self._closed:
                _log.warning("bot_worker_failed", error=type(error).__name__)
            self._stop()
            return None
        return card

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    # -P keeps the server's working directory off the module path.
    command = [sys.executable, "-P", "-m", "blackbeard_server.bots.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
