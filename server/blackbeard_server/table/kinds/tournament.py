"""One of a tournament's tables. Others are dealt the same cards, so it is sealed until the end."""

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.kinds.kind import Kind, Viewer
from blackbeard_server.table.state import Table


class Tournament(Kind):
    name = "tournament"
    reserved = True
    listed = False
    hinted = False
    disposable = False
    fixed_deal = True
    solo_pause_days = 32  # Longer than any tournament.
    late_ms = 15_000  # Every other table waits too.
    no_rematch = "A tournament's table has no rematch."
    no_offer = "A tournament's seats are its entrants'."

    def describes(self, table: Table) -> bool:
        return table.tournament is not None

    def check_watcher(self, table: Table, viewer: Viewer) -> None:
        if table.is_sealed and not viewer.is_insider(table):
            raise _sealed()

    def check_reader(self, table: Table, viewer: Viewer) -> None:
        self.check_watcher(table, viewer)
        # The seed of a game that was cut short gives the deals that it never reached.
        if table.is_sealed and table.end_reason not in (None, "finished"):
            raise _sealed()


def _sealed() -> Refusal:
    return Refusal("forbidden", "This is sealed until its tournament ends.", reason="sealed")
