"""A table whose cards were chosen: a lesson, or any rigged table of a sandbox."""

from blackbeard_server.table.kinds.kind import Kind
from blackbeard_server.table.state import Table


class Lesson(Kind):
    name = "lesson"
    counted = False
    fixed_deal = True
    repeatable = True
    no_offer = "This table's cards were chosen, so its seats cannot be offered."

    def describes(self, table: Table) -> bool:
        return table.rig is not None
