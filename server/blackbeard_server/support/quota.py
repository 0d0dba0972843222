"""A limit on how often a player, and an address, may do one thing."""

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets

_HOUR_SECONDS = 3600


class Quota:
    """So many an hour, which may all come at once. Each node counts for itself."""

    def __init__(self, clock: Clock, doing: str, *, player: int, address: int) -> None:
        """`doing` completes "A player may", as in "open {} tables"."""
        self._doing = doing
        self._limits = [
            (who, most, Buckets(most / _HOUR_SECONDS, most, clock))
            for who, most in (("A player", player), ("Your address", address))
        ]

    def take(self, player_id: str | None, source: str | None) -> None:
        """Counts one for each that is given; or raises `rate_limited`, and counts none."""
        callers = zip((player_id, source), self._limits, strict=True)
        taken: list[tuple[Buckets, str]] = []
        for caller, (who, most, buckets) in callers:
            if caller is None:
                continue
            if wait := buckets.take(caller):
                for earlier, other in taken:
                    earlier.charge(other, -1)
                message = f"{who} may {self._doing.format(most)} an hour."
                raise Refusal("rate_limited", message, retry_after_ms=wait)
            taken.append((buckets, caller))
