"""Keeps an engine running on a data folder."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import structlog
from redis import Redis, RedisError

from blackbeard_server.process.embedded.child import Child
from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.process.embedded.repair import advice, mend
from blackbeard_server.support.failure import Failure

log = structlog.get_logger(__name__)

WATCH_SECONDS = 0.2
RESTART_PAUSE_SECONDS = 1
LEAST_FREE_BYTES = 64 * 1024


@contextmanager
def embedded_store(data_dir: Path | None) -> Iterator[str]:
    """Runs a store until the block is left, and gives its URL. None means the user's folder."""
    folder = Folder(data_dir)
    with folder.locked() as lock:
        supervisor = Supervisor(folder, lock)
        try:
            supervisor.start()
            yield folder.url
        except Failure:
            if supervisor.is_out_of_room():
                raise Failure(f"The disk of {folder.data_dir} is full: make room there.") from None
            raise
        finally:
            supervisor.stop()


def running_url(data_dir: Path | None) -> str:
    """The URL of the store that a running server keeps in this folder."""
    folder = Folder(data_dir)
    if not (folder.socket_is_private() and _answers(folder.url)):
        raise Failure(
            f"No server of yours is running on {folder.data_dir}: start `blackbeard serve`, "
            "or pass the --data-dir or --redis-url that it uses."
        )
    return folder.url


def _answers(url: str) -> bool:
    try:
        with Redis.from_url(url, socket_timeout=5) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


class Supervisor:
    def __init__(self, folder: Folder, lock: int) -> None:
        self._folder = folder
        self._lock = lock
        self._engine = folder.engine()
        try:
            self._child = self._run_engine()
        except OSError as error:
            raise Failure(f"The embedded store could not start: {error}.") from error
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="embedded-store", daemon=True)

    def start(self) -> None:
        # No deadline: the engine answers once it has read its data, however much there is.
        while not _answers(self._folder.url):
            if self._child.exit_status is not None:
                raise Failure(
                    f"The embedded store ({self._engine}) did not start: "
                    f"{self._last_words()} See {self._folder.log}."
                    + advice(self._folder, self._engine, self._engine_log())
                )
            time.sleep(0.01)
        self._folder.record(self._engine)
        log.info("store_started", engine=str(self._engine), data_dir=str(self._folder.data_dir))
        self._watcher.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._watcher.is_alive():
            self._watcher.join()
        self._child.stop()

    def is_out_of_room(self) -> bool:
        """The engine's own log is on that disk, so it may not have been able to say."""
        if "No space left on device" in self._engine_log():
            return True
        with suppress(OSError):
            return shutil.disk_usage(self._folder.path).free < LEAST_FREE_BYTES
        return False

    def _run_engine(self) -> Child:
        mend(self._folder)
        return Child(self._engine, self._folder, self._lock)

    def _watch(self) -> None:
        while not self._stopping.wait(WATCH_SECONDS):
            if self._child.exit_status is not None:
                self._restart()
                self._stopping.wait(RESTART_PAUSE_SECONDS)

    def _restart(self) -> None:
        if self.is_out_of_room():
            log.error("disk_full", data_dir=str(self._folder.data_dir))
        else:
            log.error("store_died", status=self._child.exit_status, last_warning=self._last_words())
        self._child.stop()
        try:
            self._child = self._run_engine()
        except OSError as error:
            log.error("store_not_restarted", error=str(error))

    def _engine_log(self) -> str:
        try:
            return self._folder.log.read_text(errors="replace")
        except OSError:
            return ""

    def _last_words(self) -> str:
        # A line opens with a process id and a time, and then "#" if it is a warning.
        words = self._engine_log().strip().rpartition("\n")[2].split(" # ", 1)[-1]
        # The repair that it goes on to advise does not work.
        return (words.partition("make a backup")[0].rstrip(".: ") or "nothing was logged") + "."
