"""The kinds of table. A new one is a file here, and a place in `KINDS`."""

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.kinds.hosted import Hosted
from blackbeard_server.table.kinds.kind import Kind, Viewer, seats_kept
from blackbeard_server.table.kinds.lesson import Lesson
from blackbeard_server.table.kinds.lobby import Lobby
from blackbeard_server.table.kinds.quick import Quick
from blackbeard_server.table.kinds.rematch import Rematch
from blackbeard_server.table.kinds.tournament import Tournament
from blackbeard_server.table.state import Change, Table

__all__ = [
    "KINDS",
    "Kind",
    "Viewer",
    "admit_watcher",
    "kind_of",
    "refusal_for",
    "seat_of_reader",
    "seats_kept",
]

KINDS: tuple[Kind, ...] = (Tournament(), Lobby(), Lesson(), Quick(), Rematch(), Hosted())
"""A table is of the first that describes it."""


def kind_of(table: Table) -> Kind:
    return next(kind for kind in KINDS if kind.describes(table))


def refusal_for(table: Table, viewer: Viewer) -> Refusal | None:
    """Why they may not see it as it stands, if they may not."""
    try:
        kind_of(table).check_watcher(table, viewer)
    except Refusal as refusal:
        return refusal
    return None


def seat_of_reader(table: Table, player_id: str) -> int:
    """For a player who asks about a game of their own."""
    seat = table.seat_of(player_id)
    if seat is None:
        raise Refusal("forbidden", "You have no seat at this table.")
    kind_of(table).check_reader(table, Viewer(player=player_id))
    return seat


def admit_watcher(table: Table, now: int, player_id: str) -> Change:
    kind_of(table).check_watcher(table, Viewer(player=player_id))
    if table.watched or table.status == "ended" or table.seat_of(player_id) is not None:
        return Change(table)
    return Change(replace(table, watched=True))
