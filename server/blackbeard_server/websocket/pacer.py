"""Makes a node with many tables work in short rounds, rather than wake for every card.

A processor that has just woken takes three or four times as long over a card as over the next.
"""

import time
from collections.abc import Callable

ROUND_SECONDS = 0.005
LEAST_TABLES = 50
"""With fewer, cards would seldom share a round, and would wait for nothing."""


class Pacer:
    def __init__(self, tables: Callable[[], int]) -> None:
        self._tables = tables
        self._cpu_at_start = 0.0

    def end_round(self) -> None:
        """Rests for what the round's work left of it, so a node short of CPU never rests."""
        if self._tables() < LEAST_TABLES:
            return
        spare = ROUND_SECONDS - (time.thread_time() - self._cpu_at_start)
        if spare > 0:
            time.sleep(spare)  # It holds the whole loop on purpose: any socket would wake it.
        self._cpu_at_start = time.thread_time()
