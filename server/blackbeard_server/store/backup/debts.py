"""A table that was copied last may have crossed off work that the rest of the copy lacks."""

from msgspec.structs import replace

from blackbeard_server.table.play import notify
from blackbeard_server.table.state import Notice, Table


def owing_again(table: Table, since: int) -> Table:
    """With all that it came to owe from that time on. Doing any of it twice does no harm."""
    if table.status == "ended":
        people = tuple(s.player.id for s in table.seats if s.player and s.is_person)
        table = replace(table, counted=False, listed_for=table.listed_for or people)
    if table.tournament:
        table = replace(table, tournament=replace(table.tournament, reported=0))
    # In this order, since a feed takes no notice that ranks below one that it has.
    unsent = [notice for notice in table.notices if notice.type == "turn_waiting"]
    started = [notice for notice in table.notices if notice.type == "table_started"]
    if table.started_at is not None and table.started_at >= since:
        started = [Notice("table_started", at=table.started_at)]
    ended = [Notice("table_ended", at=table.since)] if table.status == "ended" else []
    table = replace(table, notices=())
    for notice in *started, *unsent, *ended:
        table = notify(table, notice)
    return table
