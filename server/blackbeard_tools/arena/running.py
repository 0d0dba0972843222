"""A match's deals, shared among processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from functools import partial

from blackbeard_server.support.failure import Failure
from blackbeard_tools.arena.entrants import load
from blackbeard_tools.arena.match import Match, Result, play_deal


def play_match(match: Match, workers: int) -> Iterator[list[Result]]:
    """Each deal's results by bot, in order, and the same for any number of workers."""
    with redirect_stdout(sys.stderr):
        for name in match.bots:
            load(name)
    play, deals = partial(play_deal, match), range(1, match.deals + 1)
    if workers == 1:  # In this process, where a debugger can reach the bot.
        yield from map(play, deals)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_arena)
    try:
        yield from pool.map(play, deals)
    except BrokenProcessPool:
        raise Failure("a worker died, perhaps in a bot's code: try --workers 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _end_with_arena() -> None:
    def watch() -> None:
        arena = multiprocessing.parent_process()
        assert arena is not None
        arena.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
