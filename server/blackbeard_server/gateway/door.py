"""Limits by address. They are kept by each node, and spare loopback."""

from collections import Counter

from blackbeard_protocol.errors import Refusal
from blackbeard_server.clock import Clock
from blackbeard_server.rates import Bucket
from blackbeard_server.settings import Settings


class Door:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._connections: Counter[str] = Counter()
        self._guests: dict[str, Bucket] = {}

    def enter(self, source: str | None) -> bool:
        """Counts a connection, unless its source has too many."""
        if source is not None:
            if self._connections[source] >= self._settings.connections_per_address:
                return False
            self._connections[source] += 1
        return True

    def leave(self, source: str | None) -> None:
        if source is not None:
            self._connections[source] -= 1
            if not self._connections[source]:
                del self._connections[source]

    def count_guest(self, source: str | None) -> None:
        if source is None:
            return
        now, rate = self._clock.now(), self._settings.guests_per_address_per_minute
        if wait := self._guests.setdefault(source, Bucket(rate / 60, rate, now)).take(now):
            message = f"Your address may make {rate} new guests a minute. Reuse your token."
            raise Refusal("rate_limited", message, retry_after_ms=wait)

    async def forget_idle(self) -> None:
        now = self._clock.now()
        self._guests = {s: bucket for s, bucket in self._guests.items() if not bucket.is_full(now)}
