"""How much of a node's time the requests of one player, and of one address, may take.

A request is priced by what it did, so a new kind needs no price of its own. The prices are in
milliseconds of CPU, Redis's included, and `tests.bench.guests` sets them beside the real cost.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets

PLAYER_MS_A_SECOND = 125
ADDRESS_MS_A_SECOND = 500
_BURST_SECONDS = 20

_REQUEST_MS = 2
_CALL_MS = 0.1
_BYTE_MS = 0.25 / 1024
_COPIED_BYTE_MS = _BYTE_MS / 50
"""An answer that needed no call is a file, or was rendered for someone else."""
_DEPOSIT_MS = 20
"""Held while a request is under way, or any number could begin before the first had paid."""


@dataclass(slots=True)
class Meter:
    player_id: str | None = None
    calls: int = 0
    sent_bytes: int = 0
    free: bool = False
    """It turned out to be a lobby's or the operator's."""

    @property
    def price(self) -> float:
        sent = self.sent_bytes * (_BYTE_MS if self.calls else _COPIED_BYTE_MS)
        return _REQUEST_MS + self.calls * _CALL_MS + sent


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def count_call(weight: int = 1) -> None:
    """Puts a call to a store on the bill of the request that is being answered, if any is."""
    if meter := _meter.get():
        meter.calls += weight


def waive() -> None:
    if meter := _meter.get():
        meter.free = True


class Work:
    def __init__(self, clock: Clock, scale: float) -> None:
        def buckets(rate: float) -> Buckets:
            return Buckets(rate * scale, int(rate * scale * _BURST_SECONDS), clock)

        self._players = buckets(PLAYER_MS_A_SECOND)
        self._addresses = buckets(ADDRESS_MS_A_SECOND)

    def check_address(self, source: str) -> None:
        _check(self._addresses, source, "Your address")

    def check_player(self, player_id: str) -> None:
        """The request that is being metered is also theirs."""
        if (meter := _meter.get()) and meter.player_id is None:
            _check(self._players, player_id, "This player")
            meter.player_id = player_id
            self._players.charge(player_id, _DEPOSIT_MS)

    @contextmanager
    def metering(self, source: str) -> Iterator[Meter]:
        token = _meter.set(meter := Meter())
        self._addresses.charge(source, _DEPOSIT_MS)
        try:
            yield meter
        finally:
            _meter.reset(token)
            owed = (0 if meter.free else meter.price) - _DEPOSIT_MS
            self._addresses.charge(source, owed)
            if meter.player_id is not None:
                self._players.charge(meter.player_id, owed)


def _check(buckets: Buckets, caller: str, who: str) -> None:
    if wait := buckets.charge(caller, 0):
        message = f"{who} has had its share of the server's time. Wait, and ask for less."
        raise Refusal("rate_limited", message, retry_after_ms=wait)
