"""Outside lobbies, as the tables see them."""

from blackbeard_server.clock import Clock
from blackbeard_server.settings import Settings
from blackbeard_server.store.database import Database
from blackbeard_server.table.state import Table
from blackbeard_server.tasks import Tasks


class Lobbies:
    def __init__(self, database: Database, clock: Clock, settings: Settings, tasks: Tasks) -> None:
        pass

    def start(self) -> None:
        """Start background work with tasks.repeat / tasks.spawn."""

    async def exists(self, lobby_id: str) -> bool:
        return False

    async def deliver(self, table: Table) -> None:
        """Append table.notices, in order, to the feed of table.terms.lobby. Safe to repeat."""
