"""What may differ between kinds of table. The values here are those of a hosted one."""

from typing import NamedTuple

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.state import Table


class Viewer(NamedTuple):
    """Who asks to see a table. With no field set, it is the public."""

    player: str | None = None
    lobby: str | None = None
    """Asking with its key."""
    operator: bool = False

    def is_insider(self, table: Table) -> bool:
        """One of its seats, the lobby that opened it, or the operator."""
        seated = self.player is not None and table.seat_of(self.player) is not None
        return seated or self.operator or bool(table.terms and table.terms.lobby == self.lobby)


def seats_kept() -> Refusal:
    """A blocked player is told the same, and so cannot tell."""
    message = "This table's seats are kept for others."
    return Refusal("forbidden", message, reason="reserved")


class Kind:
    name: str

    reserved = False
    """Its seats are given out as it opens, and stay their players' even if they never come."""
    matched = False
    """It seats strangers: the absent lose their seats, and bots fill up at `starts_at`."""
    listed = True
    """It may be on the public list."""
    rated = False
    """It is, if it has no host and each person sat down with their rating."""
    hinted = True
    """It gives hints, if it is unrated and the other seats are all bots."""
    counted = True
    """It adds to statistics."""
    disposable = True
    """It may be deleted early, once it matters to nobody."""
    fixed_deal = False
    """Its seed alone makes its deals: players' entropy is ignored."""
    repeatable = False
    """Its bots search without a time limit, and so answer the same cards with the same cards."""
    solo_pause_days = 14
    """How long it waits for its one person."""
    late_ms = 60_000
    """The extra time for their first card, for someone who was away as the game began."""
    no_rematch: str | None = None
    """Why it has no rematch, if it has none."""
    no_offer: str | None = None
    """Why its host may not offer its seats to quick match."""

    def describes(self, table: Table) -> bool:
        """By the stored fields, so that a table from any release has a kind."""
        raise NotImplementedError

    def check_sitter(self, table: Table, player_id: str) -> None:
        """Refuses someone who may not take a free seat."""
        if self.reserved:
            raise seats_kept()

    def check_watcher(self, table: Table, viewer: Viewer) -> None:
        """Refuses someone who may not see it as it stands.

        A watch is judged again whenever the table's status changes.
        """
        if table.status == "playing" and not (table.options.spectators or viewer.is_insider(table)):
            message = "This table allows no spectators. You may see it once its game has ended."
            raise Refusal("forbidden", message, reason="no_spectators")

    def check_reader(self, table: Table, viewer: Viewer) -> None:
        """Refuses someone who may not read its record."""
