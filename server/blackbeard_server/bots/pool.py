"""The bots as a server calls on them."""

import asyncio
from contextlib import suppress
from time import monotonic

from blackbeard_protocol.cards import Card
from blackbeard_protocol.view import View, You
from blackbeard_server.bots.bits import CODE, Cards
from blackbeard_server.bots.hard import Question
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.processes import Processes
from blackbeard_server.support import metrics

THINKING_SECONDS = 0.15
"""What `hard` takes over every card, so that nobody can tell a forced one by its speed."""

_SEARCH_SECONDS = 0.1
"""Leaves time for the heat under way, and for the answer to come back."""
_MOST_IN_TURN = 4
"""So many searches fit in that time, one after another."""


class BotPool:
    def __init__(self, workers: int) -> None:
        """`workers` is the most processes that `hard` may use. With 0 it plays as `normal`."""
        self._processes = Processes(workers) if workers else None

    async def choose(
        self, level: str, view: View, you: You, seed: int, repeatable: bool = False
    ) -> Card:
        """If `repeatable`, the same arguments give the same card, however long that takes."""
        if level != "hard":
            # A level from a newer node of the cluster must not stall its table.
            return LEVELS.get(level, LEVELS["normal"])(view, you, seed)
        search = self._search_in_full if repeatable else self._search_in_time
        card, _ = await asyncio.gather(
            search(Question.read(view, you), seed), asyncio.sleep(THINKING_SECONDS)
        )
        return CODE[card] if card else LEVELS["normal"](view, you, seed)

    def close(self) -> None:
        processes, self._processes = self._processes, None
        if processes is not None:
            processes.close()

    async def _search_in_full(self, question: Question, seed: int) -> Cards | None:
        if self._processes is None:
            return None
        return await asyncio.wrap_future(self._processes.search(question, seed))

    async def _search_in_time(self, question: Question, seed: int) -> Cards | None:
        if len(question.choices) == 1:
            return question.choices[0]
        card = None
        if self._processes is not None and self._processes.backlog < _MOST_IN_TURN:
            search = self._processes.search(question, seed, monotonic() + _SEARCH_SECONDS)
            with suppress(TimeoutError):
                card = await asyncio.wait_for(asyncio.wrap_future(search), THINKING_SECONDS)
        metrics.SEARCHES.labels("done" if card else "missed").inc()
        return card
