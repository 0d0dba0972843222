"""How many reviews each player and address may start on this node."""

from collections.abc import Collection
from typing import NamedTuple

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets
from blackbeard_server.support.settings import Settings

WAITING_PER_PLAYER = 12
"""The longest game's rounds."""
WAITING_PER_ADDRESS = 24
WAITING_PER_NODE = 96
_RETRY_MS = 5000


class Asker(NamedTuple):
    player: str
    address: str | None
    """None for loopback, which has no limit."""


class Budgets:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._per_player = hourly = settings.reviews_per_player_per_hour
        self._players = Buckets(hourly / 3600, hourly, clock)
        self._per_address = hourly = settings.reviews_per_address_per_hour
        self._addresses = Buckets(hourly / 3600, hourly, clock)

    def take(self, asker: Asker, waiting: Collection[Asker]) -> None:
        """Counts one review, or refuses it. `waiting` has the asker of each unfinished one."""
        _check_room(asker, waiting)
        if wait := self._players.take(asker.player):
            raise _too_many(f"You may have {self._per_player} rounds reviewed an hour.", wait)
        if asker.address and (wait := self._addresses.take(asker.address)):
            self._players.charge(asker.player, -1)
            message = f"Your address may have {self._per_address} rounds reviewed an hour."
            raise _too_many(message, wait)

    def refund(self, asker: Asker) -> None:
        self._players.charge(asker.player, -1)
        if asker.address:
            self._addresses.charge(asker.address, -1)


def too_busy() -> Refusal:
    return Refusal("unavailable", "The coach is busy. Ask again soon.", retry_after_ms=_RETRY_MS)


def _check_room(asker: Asker, waiting: Collection[Asker]) -> None:
    if sum(other.player == asker.player for other in waiting) >= WAITING_PER_PLAYER:
        raise _too_many(f"You have {WAITING_PER_PLAYER} reviews waiting already.")
    if asker.address and sum(o.address == asker.address for o in waiting) >= WAITING_PER_ADDRESS:
        raise _too_many(f"Your address has {WAITING_PER_ADDRESS} reviews waiting already.")
    if len(waiting) >= WAITING_PER_NODE:
        raise too_busy()


def _too_many(message: str, wait: int = _RETRY_MS) -> Refusal:
    return Refusal("rate_limited", message, retry_after_ms=wait)
