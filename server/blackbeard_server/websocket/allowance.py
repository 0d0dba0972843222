"""How many requests one connection may still send."""

from blackbeard_server.support.rates import Bucket
from blackbeard_server.support.settings import Settings

_FLOOD_BURSTS = 5


class Allowance:
    __slots__ = ("_patience", "_requests", "is_flooding")

    def __init__(self, settings: Settings, now: int) -> None:
        rate, burst = settings.requests_per_second, settings.request_burst
        self._requests = Bucket(rate, burst, now)
        self._patience = Bucket(rate, _FLOOD_BURSTS * burst, now)
        self.is_flooding = False
        """It has overrun its rate by several bursts."""

    def take(self, now: int) -> int:
        """Counts a request, and gives the time to wait if it is over the rate."""
        wait = self._requests.take(now)
        if wait and self._patience.take(now):
            self.is_flooding = True
        return wait
