"""What one player and one address may cost a node. Loopback is spared."""

from blackbeard_server.support.clock import Clock
from blackbeard_server.support.quota import Quota
from blackbeard_server.support.rates import Buckets
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.work import Work

PLAYER_TABLES = 300
ADDRESS_TABLES = 1000
ADDRESS_NEWCOMERS = 1000
ADDRESS_FILES_A_SECOND = 100
_FILES_BURST_SECONDS = 300
"""A first visit takes up to 100 files, and 300 new guests may come at once."""

_ADDRESS_LIMITS = (
    "connections_per_address",
    "guests_per_address_per_minute",
    "http_requests_per_second",
)


class Budgets:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        # An operator who has raised a limit on addresses has many people behind one.
        usual = Settings.model_fields
        self.scale = scale = max(
            1, *(getattr(settings, name) / usual[name].default for name in _ADDRESS_LIMITS)
        )
        self.work = Work(clock, scale)
        files = ADDRESS_FILES_A_SECOND * scale
        self.files = Buckets(files, int(files * _FILES_BURST_SECONDS), clock)
        self.tables = Quota(
            clock,
            "open {} tables",
            player=int(PLAYER_TABLES * scale),
            address=int(ADDRESS_TABLES * scale),
        )
        newcomers = int(ADDRESS_NEWCOMERS * scale)
        self.newcomers = Quota(clock, "have {} new guests stored", player=1, address=newcomers)
        """It is only ever asked of an address."""
