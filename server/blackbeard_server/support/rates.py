"""Rate limits."""

from math import ceil

from blackbeard_server.support.clock import Clock

_TIDY_MS = 60_000


class Bucket:
    """Allows a burst, then a steady rate. Times are in milliseconds."""

    __slots__ = ("_burst", "_counted_at", "_per_ms", "_tokens")

    def __init__(self, per_second: float, burst: int, now: int) -> None:
        self._per_ms = per_second / 1000
        self._burst = burst
        self._tokens = float(burst)
        self._counted_at = now

    def take(self, now: int) -> int:
        """Takes a token and gives 0, or else gives the time until there will be one."""
        self._refill(now)
        if self._tokens < 1:
            return ceil((1 - self._tokens) / self._per_ms)
        self._tokens -= 1
        return 0

    def charge(self, now: int, tokens: float) -> int:
        """Takes them even into debt, and gives the time until that is paid off."""
        self._refill(now)
        self._tokens = min(self._burst, self._tokens - tokens)
        return max(0, ceil(-self._tokens / self._per_ms))

    def is_full(self, now: int) -> bool:
        self._refill(now)
        return self._tokens >= self._burst

    def _refill(self, now: int) -> None:
        earned = max(0, now - self._counted_at) * self._per_ms
        self._tokens = min(self._burst, self._tokens + earned)
        self._counted_at = now


class Buckets:
    """A bucket for each caller, kept only while it is in use."""

    def __init__(self, per_second: float, burst: int, clock: Clock) -> None:
        self._per_second = per_second
        self._burst = burst
        self._clock = clock
        self._buckets: dict[str, Bucket] = {}
        self._tidied_at = clock.now()

    def take(self, caller: str) -> int:
        now = self._clock.now()
        return self._of(caller, now).take(now)

    def charge(self, caller: str, tokens: float) -> int:
        now = self._clock.now()
        return self._of(caller, now).charge(now, tokens)

    def _of(self, caller: str, now: int) -> Bucket:
        if now - self._tidied_at > _TIDY_MS:
            self._tidied_at = now
            self._buckets = {c: b for c, b in self._buckets.items() if not b.is_full(now)}
        if caller not in self._buckets:
            self._buckets[caller] = Bucket(self._per_second, self._burst, now)
        return self._buckets[caller]
