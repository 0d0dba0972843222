"""The bots as a server calls on them."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from blackbeard_protocol.cards import Card
from blackbeard_protocol.view import View, You
from blackbeard_server.bots import hard
from blackbeard_server.bots.bits import CODE, Cards
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.queue import Lane, SearchQueue
from blackbeard_server.support import metrics

THINKING_SECONDS = 0.15
"""What `hard` takes over every card, so that nobody can tell a forced one by its speed."""

_SEARCH_SECONDS = 0.1
"""Leaves time for the heat under way, and for the answer to come back."""
_MOST_IN_TURN = 4
"""So many searches fit in that time, one after another."""


RATED = Lane("rated", 0)
CASUAL = Lane("casual", 1)
LESSONS = Lane("lessons", 2, share=0.5)
"""Its searches have no time limit, so the same arguments give the same card."""


class Choice(NamedTuple):
    card: Card
    searched: bool | None = None
    """Whether a search chose it, if one was meant to. If not, `normal` did."""


class BotPool:
    def __init__(self, workers: int) -> None:
        """`workers` is the most processes that `hard` may use. With 0 it plays as `normal`."""
        self.queue = SearchQueue(workers) if workers else None

    async def choose(
        self, level: str, view: View, you: You, seed: int, lane: Lane = CASUAL
    ) -> Choice:
        if level != "hard":
            # A level from a newer node of the cluster must not stall its table.
            return Choice(LEVELS.get(level, LEVELS["normal"])(view, you, seed))
        question = hard.Question.read(view, you)
        if len(question.choices) == 1:
            await asyncio.sleep(THINKING_SECONDS)
            return Choice(CODE[question.choices[0]])
        card, _ = await asyncio.gather(
            self._search(question, seed, lane), asyncio.sleep(THINKING_SECONDS)
        )
        return Choice(CODE[card] if card else LEVELS["normal"](view, you, seed), bool(card))

    def close(self) -> None:
        if self.queue is not None:
            self.queue.close()

    async def _search(self, question: hard.Question, seed: int, lane: Lane) -> Cards | None:
        if lane is LESSONS:
            return await self.queue.run(lane, hard.choose, question, seed) if self.queue else None
        card = None
        if self.queue is not None and self.queue.backlog(lane) < _MOST_IN_TURN:
            search = self.queue.run(
                lane, hard.choose, question, seed, monotonic() + _SEARCH_SECONDS
            )
            with suppress(TimeoutError):
                card = await asyncio.wait_for(search, THINKING_SECONDS)
        metrics.SEARCHES.labels("done" if card else "missed").inc()
        return card
