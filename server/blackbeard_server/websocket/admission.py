"""What a node takes on. Its limits by address are its own, and spare loopback."""

from collections import Counter

from blackbeard_protocol.errors import Refusal
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.status import NodeStatus

_OPEN_TABLES = ("create_table", "quick_match", "rematch")


class Admission:
    def __init__(self, settings: Settings, clock: Clock, status: NodeStatus) -> None:
        self._status = status
        self._settings = settings
        self._connections: Counter[str] = Counter()
        rate = settings.guests_per_address_per_minute
        self._guests = Buckets(rate / 60, rate, clock)

    def has_room(self, source: str | None) -> bool:
        return source is None or self._connections[source] < self._settings.connections_per_address

    def enter(self, source: str | None) -> None:
        if source is not None:
            self._connections[source] += 1

    def leave(self, source: str | None) -> None:
        if source is not None:
            self._connections[source] -= 1
            if not self._connections[source]:
                del self._connections[source]

    def check_load(self, request_type: str) -> None:
        if request_type in _OPEN_TABLES:
            self._status.check_room_for_table()

    def count_guest(self, source: str | None) -> None:
        if source is not None and (wait := self._guests.take(source)):
            rate = self._settings.guests_per_address_per_minute
            message = f"Your address may make {rate} new guests a minute. Reuse your token."
            raise Refusal("rate_limited", message, retry_after_ms=wait, reason="too_many_guests")
