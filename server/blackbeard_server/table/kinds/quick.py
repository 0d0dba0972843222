"""A table of quick match's own, or one whose host has offered it the empty seats."""

from blackbeard_server.table.kinds.kind import Kind
from blackbeard_server.table.state import Table


class Quick(Kind):
    name = "quick"
    matched = True
    rated = True

    def describes(self, table: Table) -> bool:
        return table.quick
