"""What a crash or a power cut leaves in the store's folder. Run only while no engine does."""

import mmap
import os
import re
import shlex
import shutil
import time
from pathlib import Path

import structlog

from blackbeard_server.process.embedded.engines import Engine
from blackbeard_server.process.embedded.folder import Folder

log = structlog.get_logger(__name__)

_JOURNALS = "appendonlydir"


def mend(folder: Folder) -> None:
    """Does what can lose nothing. The engine itself drops a last write that was cut short."""
    for leftover in folder.path.glob("temp-rewriteaof-*"):
        leftover.unlink(missing_ok=True)
    for journal in folder.path.glob(f"{_JOURNALS}/*.incr.aof"):
        if zeros := _zeros_at_end(journal):
            copy = shutil.copyfile(journal, folder.path / "before-mending.aof")
            os.truncate(journal, journal.stat().st_size - zeros)
            log.warning("store_mended", zeros=zeros, copy=str(copy))


def advice(folder: Folder, engine: Engine, engine_log: str) -> str:
    """Steps for damage that `mend` leaves. The engine's own name a file that its tool refuses."""
    if not re.search("append only file|AOF|RDB", engine_log):
        return ""
    store = shlex.quote(str(folder.path))
    aside = shlex.quote(f"{folder.path}.damaged-{int(time.time())}")
    start_over = f"run `mv {store} {aside}`, and restore a backup or start with no games."
    named = re.search(r"reading the append only file \S*?([\w.]+\.incr\.aof)", engine_log)
    if not named:
        return f" If the disk is sound, its files are damaged: {start_over}"
    tool = engine.program.with_name(engine.program.name.replace("server", "check-aof"))
    fix = shlex.join([str(tool), "--fix", str(folder.path / _JOURNALS / named[1])])
    return (
        " To keep what was stored before the damage, and lose the rest, run "
        f"`cp -a {store} {aside}-copy && echo y | {fix}`, and start again. "
        f"Failing that, {start_over}"
    )


def _zeros_at_end(journal: Path) -> int:
    """A file can grow before its bytes reach the disk. A whole write ends in a newline."""
    if not (size := journal.stat().st_size):
        return 0
    with journal.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = size
        while end and not data[end - 1]:
            start = max(0, end - mmap.PAGESIZE)
            end = start + len(data[start:end].rstrip(b"\0"))
    return size - end
