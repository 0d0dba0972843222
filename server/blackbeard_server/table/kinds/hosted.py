"""A table that a player opened, at which anyone with its code may sit."""

from blackbeard_server.table.kinds.kind import Kind
from blackbeard_server.table.state import Table


class Hosted(Kind):
    name = "hosted"

    def describes(self, table: Table) -> bool:
        return True
