"""An ended table's successor, for the same people."""

from blackbeard_server.table.kinds.kind import Kind, seats_kept
from blackbeard_server.table.state import Table


class Rematch(Kind):
    name = "rematch"
    listed = False

    def describes(self, table: Table) -> bool:
        return table.invited is not None

    def check_sitter(self, table: Table, player_id: str) -> None:
        if player_id not in (table.invited or ()):
            raise seats_kept()
