"""The queue for the search processes. Whoever has work for them gives it a lane."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from blackbeard_server.bots.processes import Worker

T = TypeVar("T")

_LONGEST_REST_SECONDS = 1
"""A process's first job also compiles the search, which should not be held against the next."""


class Lane(NamedTuple):
    """A job that has begun is seen through, so each must be short: about 25 ms."""

    name: str
    rank: int
    """The lowest goes first."""
    share: float | None = None
    """If given, its jobs run one at a time, and wait so as to take this much of a core at most."""


class _Job(NamedTuple):
    call: tuple[Callable[..., Any], tuple[Any, ...]]
    result: asyncio.Future[Any]


class SearchQueue:
    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._idle = list(self._workers)
        """Last in, first out: a second process starts only when the first is busy."""
        # Threads do the starting and the waiting, so that neither holds up the event loop.
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="bot")
        self._waiting: dict[Lane, deque[_Job]] = {}
        self._held: set[Lane] = set()
        """The lanes with a share that are running a job, or resting after one."""
        self._closed = False

    def backlog(self, lane: Lane) -> int:
        """The jobs that a new one in that lane would wait for, on each process."""
        ahead = sum(len(jobs) for other, jobs in self._waiting.items() if other.rank <= lane.rank)
        return (ahead + len(self._workers) - len(self._idle)) // len(self._workers)

    def run(self, lane: Lane, function: Callable[..., T], *args: Any) -> asyncio.Future[T | None]:
        """Gives None if the process failed twice. All of the call must pickle."""
        result = asyncio.get_running_loop().create_future()
        if self._closed:
            result.set_result(None)
        else:
            self._waiting.setdefault(lane, deque()).append(_Job((function, args), result))
            self._dispatch()
        return result

    def close(self) -> None:
        self._closed = True
        while self._waiting:
            for job in self._waiting.popitem()[1]:
                _answer(job, None)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _dispatch(self) -> None:
        for lane in sorted(self._waiting, key=lambda lane: lane.rank):
            jobs = self._waiting[lane]
            while jobs and self._idle and lane not in self._held:
                if not (job := jobs.popleft()).result.done():
                    self._begin(lane, job, self._idle.pop())

    def _begin(self, lane: Lane, job: _Job, worker: Worker) -> None:
        if lane.share:
            self._held.add(lane)
        running = asyncio.get_running_loop().run_in_executor(self._threads, worker.run, job.call)
        running.add_done_callback(partial(self._end, lane, job, worker, monotonic()))

    def _end(
        self, lane: Lane, job: _Job, worker: Worker, began: float, running: asyncio.Future[Any]
    ) -> None:
        self._idle.append(worker)
        if lane.share:
            rest = min((monotonic() - began) * (1 / lane.share - 1), _LONGEST_REST_SECONDS)
            asyncio.get_running_loop().call_later(rest, self._reopen, lane)
        self._dispatch()
        if (error := running.exception()) is None:
            _answer(job, running.result())
        elif not job.result.done():
            job.result.set_exception(error)

    def _reopen(self, lane: Lane) -> None:
        self._held.remove(lane)
        self._dispatch()


def _answer(job: _Job, result: Any) -> None:
    if not job.result.done():
        job.result.set_result(result)
