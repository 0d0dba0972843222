"""Takes the cards of one turn of the loop through their code together, a stage at a time.

A card's whole way is too long for a processor's caches and branch predictor. One stage is not, so
all cards but the first run it nearly twice as fast.
"""

import asyncio
from collections import deque
from collections.abc import Iterator
from itertools import zip_longest

import structlog

log = structlog.get_logger(__name__)

Job = Iterator[None]
"""A generator that yields between its stages. Other jobs run there, but no task or callback."""


class Lockstep:
    __slots__ = ("_jobs", "is_busy")

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self.is_busy = False

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        if not self.is_busy:
            self.is_busy = True
            asyncio.get_running_loop().call_soon(self._run)

    def _run(self) -> None:
        while jobs := self._jobs:
            self._jobs = []
            try:
                deque(zip_longest(*jobs), maxlen=0)
            except Exception:
                log.exception("background_work_failed")
                self._jobs[:0] = jobs  # The others go on where they were.
        self.is_busy = False
