"""A table that a lobby opened for its users."""

from blackbeard_server.table.kinds.kind import Kind
from blackbeard_server.table.state import Table


class Lobby(Kind):
    name = "lobby"
    reserved = True
    rated = True
    disposable = False
    solo_pause_days = 1
    no_rematch = "This is a lobby's table: ask the lobby for another game."

    def describes(self, table: Table) -> bool:
        return table.terms is not None
