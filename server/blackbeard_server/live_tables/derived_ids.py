"""Table ids that follow from a cause, and carry over a change of secret."""

from collections.abc import Callable, Sequence

from blackbeard_server.live_tables.ids import derived_table_id
from blackbeard_server.live_tables.registry import LiveTables


class DerivedIds:
    def __init__(self, tables: LiveTables, secrets: Callable[[], Sequence[bytes]]) -> None:
        self._tables = tables
        self._secrets = secrets

    async def of(self, *cause: str) -> str:
        """The table that this cause opened under the previous secret, or else its present id."""
        present, *earlier = (derived_table_id(secret, *cause) for secret in self._secrets())
        for table_id in earlier:
            if await self._tables[table_id].read() is not None:
                return table_id
        return present
