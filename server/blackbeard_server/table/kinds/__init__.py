"""The kinds of table. A new one is a file here, and a place in `KINDS`."""

from blackbeard_server.table.kinds.hosted import Hosted
from blackbeard_server.table.kinds.kind import Kind, Viewer, seats_kept
from blackbeard_server.table.kinds.lesson import Lesson
from blackbeard_server.table.kinds.lobby import Lobby
from blackbeard_server.table.kinds.quick import Quick
from blackbeard_server.table.kinds.rematch import Rematch
from blackbeard_server.table.state import Change, Table

__all__ = ["KINDS", "Kind", "Viewer", "check_watcher", "kind_of", "seats_kept"]

KINDS: tuple[Kind, ...] = (Lobby(), Lesson(), Quick(), Rematch(), Hosted())
"""A table is of the first that describes it."""


def kind_of(table: Table) -> Kind:
    return next(kind for kind in KINDS if kind.describes(table))


def check_watcher(table: Table, now: int, viewer: Viewer) -> Change:
    kind_of(table).check_watcher(table, viewer)
    return Change(table)
