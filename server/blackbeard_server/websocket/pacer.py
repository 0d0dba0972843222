"""Makes a node with many tables work in short rounds, rather than wake for every card.

A processor that has just woken takes three or four times as long over a card as over the next.
"""

import time
from collections.abc import Callable

LEAST_TABLES = 50
"""With fewer, cards would seldom share a round, and would wait for nothing."""

_ROUND_SECONDS = 0.001
"""With this much work in a round, a longer rest would save little."""
_LONGEST_REST_SECONDS = 0.007
_SAMPLE_SECONDS = 0.25


class Pacer:
    def __init__(self, tables: Callable[[], int], is_committing: Callable[[], bool]) -> None:
        self._tables = tables
        self._is_committing = is_committing
        self._rest = 0.0
        self._sample = time.monotonic(), time.thread_time()

    def end_round(self) -> None:
        """Rests while the next round's work gathers. A card that is under way is seen through."""
        if self._is_committing() or self._tables() < LEAST_TABLES:
            return
        if time.monotonic() - self._sample[0] >= _SAMPLE_SECONDS:
            self._measure()
        time.sleep(self._rest)  # It holds the whole loop on purpose: any socket would wake it.

    def _measure(self) -> None:
        before, self._sample = self._sample, (time.monotonic(), time.thread_time())
        elapsed, work = (now - then for now, then in zip(self._sample, before, strict=True))
        rounds = max(work / _ROUND_SECONDS, 1)
        self._rest = min(max(elapsed - work, 0) / rounds, _LONGEST_REST_SECONDS)
