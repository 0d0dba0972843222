"""The coach on a server: it finds a review, or has the bots' workers work it out."""

import asyncio
from hashlib import sha256
from weakref import WeakValueDictionary

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.review import Review
from blackbeard_server.bots.queue import Lane, SearchQueue
from blackbeard_server.coach.budgets import Asker, Budgets, too_busy
from blackbeard_server.coach.choices import SeatsRound, choices_in
from blackbeard_server.coach.estimate import Estimate, numba_fault
from blackbeard_server.coach.verdicts import reviewed
from blackbeard_server.context import Context
from blackbeard_server.store.reviews.reviews import FAILED, FAILED_MS, WORKING, ReviewStore
from blackbeard_server.support import metrics
from blackbeard_server.support.version import VERSION

log = structlog.get_logger(__name__)

REVIEWS = Lane("reviews", 3, share=0.5)


class Coach:
    def __init__(self, context: Context, queue: SearchQueue) -> None:
        self._context = context
        self._queue = queue
        self._store = ReviewStore(context.database)
        self._budgets = Budgets(context.settings, context.clock)
        self._waiting: dict[str, Asker] = {}
        """This node's unfinished reviews, by digest."""
        self._claimed: set[str] = set()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """A player's reviews run one after another, so players share the lane evenly."""

    @property
    def can_search(self) -> bool:
        return "coach" not in self._context.lacks

    async def review(self, played: SeatsRound, asker: Asker) -> bytes | None:
        """As JSON. None means that it is being worked out."""
        digest = sha256(repr((VERSION, played)).encode()).hexdigest()[:32]
        found = await self._store.read(digest)
        if found == FAILED:
            message = "The coach's search failed. Ask again."
            raise Refusal("unavailable", message, retry_after_ms=FAILED_MS)
        if found is None and digest not in self._waiting:
            await self._begin(digest, played, asker)
        return None if found == WORKING else found

    async def renew_claims(self) -> None:
        await asyncio.gather(*map(self._store.renew, self._claimed))

    async def _begin(self, digest: str, played: SeatsRound, asker: Asker) -> None:
        if self._context.status.overloaded:
            raise too_busy()
        self._budgets.take(asker, self._waiting.values())
        self._waiting[digest] = asker
        try:
            if await self._store.claim(digest):
                self._claimed.add(digest)
                self._context.tasks.spawn(self._work(digest, played, asker))
        finally:
            if digest not in self._claimed:
                del self._waiting[digest]
                self._budgets.refund(asker)

    async def _work(self, digest: str, played: SeatsRound, asker: Asker) -> None:
        try:
            async with self._turns.setdefault(asker.player, asyncio.Lock()):
                review = await search(self._queue, played)
        finally:
            self._claimed.remove(digest)
            del self._waiting[digest]
        metrics.REVIEWS.labels("done" if review else "failed").inc()
        if review is None:
            await self._check_numba()
            await self._store.fail(digest)
        else:
            await self._store.save(digest, review.model_dump_json().encode())

    async def _check_numba(self) -> None:
        """Only after a failure, since to load it costs a worker 200 MB."""
        if (cause := await self._queue.run(REVIEWS, numba_fault)) and self.can_search:
            self._context.lacks.add("coach")
            log.error("coach_stopped", cause=cause)


async def search(queue: SearchQueue, played: SeatsRound) -> Review | None:
    """None if a job failed."""
    cards = []
    for choice in choices_in(played):
        estimate = Estimate.begin(choice.question, choice.card)
        while not estimate.is_settled:
            if (after := await queue.run(REVIEWS, Estimate.advance, estimate)) is None:
                return None
            estimate = after
        cards.append(reviewed(choice, estimate))
    return Review(round=played.number, cards=cards)
