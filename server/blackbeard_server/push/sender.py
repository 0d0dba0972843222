"""Sends the queue's pushes, and sends each again until it is taken or out of date."""

import asyncio
import random
from collections import Counter
from collections.abc import Mapping
from math import ceil

import structlog

from blackbeard_server.context import Context
from blackbeard_server.push.composer import Composer
from blackbeard_server.push.service import Answer, Service
from blackbeard_server.store.push.devices import Device, DeviceStore
from blackbeard_server.store.push.queue import Entry, PushQueue
from blackbeard_server.support import metrics
from blackbeard_server.support.rates import Bucket, Buckets

log = structlog.get_logger(__name__)

MOST_IN_A_LANE = 100
_CLAIM_MS = 30_000
"""Long enough to wait here, for an access token, and for the service."""
_FEW = 100
_BUNCH = 3
"""May start together, so that a busy loop, whose timers are late, still keeps the pace."""
_SHORTEST_WAIT_MS = 1000
_LONGEST_WAIT_MS = 600_000


class Sender:
    def __init__(
        self,
        context: Context,
        queue: PushQueue,
        devices: DeviceStore,
        composer: Composer,
        services: Mapping[str, Service],
    ) -> None:
        self._context = context
        self._clock = context.clock
        self._queue = queue
        self._devices = devices
        self._composer = composer
        self._services = services
        self._under_way: Counter[str] = Counter()
        self._warnings = Buckets(1 / 60, 1, context.clock)

    def serve(self, queue: str, poll_seconds: float, per_second: int) -> None:
        """It spreads the starts out, since all at once they would hold up the tables."""
        context, claimed = self._context, asyncio.Queue[Entry]()

        async def claim() -> None:
            if claimed.qsize() < _FEW and not context.status.draining:
                now = self._clock.now()
                await self._queue.claim(queue, now, now + _CLAIM_MS, claimed.put_nowait)

        async def start_each() -> None:
            pace = Bucket(per_second, _BUNCH, self._clock.now())
            while True:
                entry = await claimed.get()
                while wait_ms := pace.take(self._clock.now()):
                    await asyncio.sleep(wait_ms / 1000)
                context.tasks.spawn(self._attend(entry))

        context.tasks.repeat(poll_seconds, claim)
        context.tasks.spawn(start_each())

    async def _attend(self, entry: Entry) -> None:
        own = await self._devices.of(entry.cause.player)
        device = next((each for each in own if each.id == entry.device), None)
        pause_ms = None
        if device and (service := self._services.get(device.service)):
            pause_ms = await self._send(entry, device, service)
        if pause_ms is None:
            await self._queue.settle(entry, None)
            return
        # Waiting for half of its age is exponential back-off that needs no counter.
        now = self._clock.now()
        wait = min(max((now - entry.cause.at) / 2, _SHORTEST_WAIT_MS), _LONGEST_WAIT_MS)
        await self._queue.settle(entry, now + max(pause_ms, int(wait * random.uniform(0.8, 1))))

    async def _send(self, entry: Entry, device: Device, service: Service) -> int | None:
        """Gives the least time until the next try; None if there is to be none."""
        push, expiry = await self._composer.compose(entry.cause, device.locale)
        if push is None or (left_ms := expiry - self._clock.now()) <= 0:
            metrics.PUSHES.labels(device.service, "out_of_date").inc()
            return None
        if self._under_way[lane := service.lane(device)] >= MOST_IN_A_LANE:
            return 0
        self._under_way[lane] += 1
        try:
            answer = await service.send(device, push, ceil(left_ms / 1000))
        finally:
            self._under_way[lane] -= 1
        self._note(device, lane, answer)
        if answer.outcome == "gone":
            await self._devices.forget(entry.cause.player, device)
        return answer.pause_ms if answer.outcome == "failed" else None

    def _note(self, device: Device, lane: str, answer: Answer) -> None:
        metrics.PUSHES.labels(device.service, answer.outcome).inc()
        if answer.outcome in ("failed", "refused") and not self._warnings.take(lane):
            log.warning("push_failed", service=lane, outcome=answer.outcome, cause=answer.cause)
