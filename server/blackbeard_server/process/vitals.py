"""Watches what a node can run short of: time on its event loop, and open files."""

import asyncio
import errno
import os
import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from statistics import median_low

import structlog

from blackbeard_server.context import Context
from blackbeard_server.support import metrics
from blackbeard_server.support.status import NodeStatus

log = structlog.get_logger(__name__)

_SAMPLE_SECONDS = 0.1
_SAMPLES = 10
_SPARE_FILES = 4


class Vitals:
    def __init__(self, status: NodeStatus, overload_lag_seconds: float) -> None:
        self._status = status
        self._limit = overload_lag_seconds
        self._lags = deque([0.0] * _SAMPLES, maxlen=_SAMPLES)
        self._out_of_files = False

    def watch(self, context: Context) -> None:
        context.every(0, self._measure_lag)
        context.every(1, self._check_files)

    def note_lag(self, seconds: float) -> None:
        """Goes by the median, so that one long pause sheds nothing, and recovers at half."""
        metrics.LOOP_LAG.observe(seconds)
        self._lags.append(seconds)
        lag, was = median_low(self._lags), self._status.overloaded
        self._status.overloaded = lag > (self._limit / 2 if was else self._limit)
        metrics.OVERLOADED.set(self._status.overloaded)
        if self._status.overloaded and not was:
            log.warning("node_overloaded", lag_seconds=round(lag, 3))
        elif was and not self._status.overloaded:
            log.info("node_recovered")

    async def _measure_lag(self) -> None:
        started = time.monotonic()
        await asyncio.sleep(_SAMPLE_SECONDS)
        self.note_lag(max(0, time.monotonic() - started - _SAMPLE_SECONDS))

    async def _check_files(self) -> None:
        """uvloop drops the connections that it has no file for, and tells nobody."""
        was, self._out_of_files = self._out_of_files, not _has_spare_files()
        metrics.OUT_OF_FILES.set(self._out_of_files)
        if self._out_of_files and not was:
            log.error("out_of_files", advice="New connections are dropped. Raise `ulimit -Hn`.")


def _has_spare_files() -> bool:
    try:
        with ExitStack() as files:
            for _ in range(_SPARE_FILES):
                files.enter_context(Path(os.devnull).open("rb", buffering=0))
    except OSError as error:
        if error.errno not in (errno.EMFILE, errno.ENFILE):
            raise
        return False
    return True
