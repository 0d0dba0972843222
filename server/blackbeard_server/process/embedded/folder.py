"""The embedded store's folder: who holds it, which engine wrote it, and where its socket is."""

import hashlib
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

from blackbeard_server.process.embedded.engines import Engine, find_engine
from blackbeard_server.support.failure import Failure

if sys.platform != "win32":
    import fcntl

# A killed server's engine holds the lock for a moment longer than the server did.
LOCK_PATIENCE_SECONDS = 3
LONGEST_SOCKET_PATH = 100


class Folder:
    def __init__(self, data_dir: Path | None) -> None:
        if sys.platform == "win32":
            raise Failure("Windows has no embedded store: use WSL or Docker, or pass --redis-url.")
        chosen = data_dir or user_data_path("blackbeard", appauthor=False)
        self.data_dir = Path(os.path.realpath(os.path.expanduser(chosen)))  # noqa: PTH111
        # Ours alone, so that it can be private whatever else the data folder holds.
        self.path = self.data_dir / "store"
        self.log = self.path / "engine.log"
        self.archive = self.path / "archive.sqlite"
        self.keeps_archive = self.path / "keeps-archive"
        """An empty file, in a folder that was made by a release which has an archive."""
        self._written_by = self.path / "engine.txt"
        self.socket = self.path / "socket"
        if len(bytes(self.socket)) > LONGEST_SOCKET_PATH:
            # Not under $TMPDIR, which may be long too and differs from shell to shell.
            digest = hashlib.sha256(bytes(self.path)).hexdigest()[:20]
            self.socket = Path("/tmp", f"blackbeard-{digest}", "socket")

    @property
    def url(self) -> str:
        return f"unix://{quote(bytes(self.socket))}"

    @contextmanager
    def locked(self) -> Iterator[int]:
        """Makes the folder and holds it. Gives the lock's descriptor, for the engine to share."""
        try:
            self.data_dir.mkdir(parents=True, exist_ok=True)
            self.path.mkdir(mode=0o700, exist_ok=True)
            self.path.chmod(0o700)
            if not any(self.path.iterdir()):
                self.keeps_archive.touch()
            lock = (self.path / "lock").open("a")
        except OSError as error:
            raise self._unusable(error) from error
        with lock:
            self._acquire(lock.fileno())
            self.socket.parent.mkdir(mode=0o700, exist_ok=True)
            if not self.socket_is_private():
                raise Failure(
                    f"{self.socket.parent} is not private to this user: remove it, "
                    "or pass a --data-dir with a shorter path."
                )
            try:
                yield lock.fileno()
            finally:
                if self.socket.parent != self.path:
                    with suppress(OSError):
                        self.socket.parent.rmdir()

    def socket_is_private(self) -> bool:
        """Whether only the folder's owner can have made the socket, or can reach it."""
        try:
            found, owner = self.socket.parent.lstat(), self.path.stat().st_uid
        except OSError:
            return False
        closed = stat.S_ISDIR(found.st_mode) and not found.st_mode & 0o077
        return closed and found.st_uid in (owner, os.geteuid())

    def engine(self) -> Engine:
        """An engine that can read this folder: the kind that wrote it, and no older."""
        if not self._written_by.exists():
            return find_engine()
        record = self._written_by.read_text(errors="replace").strip()
        written = re.fullmatch(r"(valkey|redis) (\d+)\.(\d+)", record)
        if not written:
            raise Failure(
                f"{self._written_by} is damaged: it should name the engine that wrote "
                "the folder, such as 'valkey 9.1'."
            )
        return find_engine(written[1], (int(written[2]), int(written[3])))

    def record(self, engine: Engine) -> None:
        draft = self._written_by.with_suffix(".new")
        try:
            with draft.open("w") as file:
                print(engine, file=file, flush=True)
                os.fsync(file)
            draft.replace(self._written_by)
        except OSError as error:
            raise self._unusable(error) from error

    def _acquire(self, lock: int) -> None:
        deadline = time.monotonic() + LOCK_PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(0.02)
            except OSError as error:
                raise self._unusable(error) from error
        raise Failure(
            f"Another server is using {self.data_dir}: stop it, or pass another --data-dir."
        )

    def _unusable(self, error: OSError) -> Failure:
        return Failure(
            f"Cannot keep games in {self.data_dir} ({error.strerror}): pass another --data-dir."
        )
