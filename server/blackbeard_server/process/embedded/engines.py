"""Finds a Valkey or Redis program: on PATH, in the user's cache, or else on conda-forge."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from blackbeard_server.support.failure import Failure

NAMES = ("valkey", "redis")
OLDEST = (7, 0)
FETCH_SECONDS = 300


@dataclass(frozen=True)
class Engine:
    name: str
    version: tuple[int, int]
    program: Path

    def __str__(self) -> str:
        return f"{self.name} {self.version[0]}.{self.version[1]}"


def find_engine(name: str | None = None, at_least: tuple[int, int] = OLDEST) -> Engine:
    """The first engine that fits, fetched if this machine has none."""
    for program in _programs():
        engine = _identify(program)
        if engine and name in (None, engine.name) and engine.version >= at_least:
            return engine
    return _fetch(name or NAMES[0], at_least)


def _cache() -> Path:
    return user_cache_path("blackbeard", appauthor=False) / "engines"


def _programs() -> Iterator[Path]:
    for name in NAMES:
        if on_path := shutil.which(f"{name}-server"):
            yield Path(on_path).absolute()
    for name in NAMES:
        yield from sorted(_cache().glob(f"{name}-*/bin/{name}-server"), reverse=True)


def _identify(program: Path) -> Engine | None:
    """Asks the program what it is, since Valkey is often installed as `redis-server`."""
    try:
        banner = subprocess.check_output(
            [program, "--version"], stderr=subprocess.DEVNULL, errors="replace", timeout=30
        )
    except (OSError, subprocess.SubprocessError):
        return None
    version = re.search(r"[Ss]erver v=(\d+)\.(\d+)", banner)
    if not version:
        return None
    name = "redis" if banner.startswith("Redis") else "valkey"
    return Engine(name, (int(version[1]), int(version[2])), program)


def _fetch(name: str, at_least: tuple[int, int]) -> Engine:
    wanted = f"{name}-server>={at_least[0]}.{at_least[1]}"
    print(f"Fetching {wanted} from conda-forge into {_cache()} (once).", file=sys.stderr)
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fetching-", dir=_cache()) as scratch:
            return _keep(_download(wanted, Path(scratch)), name)
    except OSError as error:
        raise Failure(
            f"Could not fetch {wanted}: {error}. Install it with your package manager, "
            "or pass --redis-url."
        ) from error


def _download(wanted: str, scratch: Path) -> Path:
    # In a process of its own, so that it can be timed out and leaves no threads in the server.
    command = [sys.executable, "-P", "-m", f"{__package__}.fetch", wanted, str(scratch)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=FETCH_SECONDS)
    except subprocess.TimeoutExpired:
        raise OSError(f"not done after {FETCH_SECONDS} seconds") from None
    if done.returncode:
        raise OSError(done.stderr.strip().rpartition("\n")[2] or "the download was interrupted")
    return scratch / "prefix"


def _keep(prefix: Path, name: str) -> Engine:
    """Moves a whole download into place at once, so that half of one is never found."""
    program = Path("bin", f"{name}-server")
    fetched = _identify(prefix / program)
    if not fetched:
        raise OSError("conda-forge's build does not run on this system")
    home = _cache() / str(fetched).replace(" ", "-")
    if not _identify(home / program):
        # Whatever is there is damaged. Another process may also be racing us to this name.
        if home.exists():
            home.rename(prefix.with_name("damaged"))
        with suppress(OSError):
            prefix.rename(home)
    return Engine(name, fetched.version, home / program)
