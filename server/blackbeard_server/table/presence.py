"""Who is connected."""

from collections.abc import Container

from blackbeard_server.table.inviting import mark_seen
from blackbeard_server.table.state import Change, Table, seat_changed


def set_presence(table: Table, now: int, node: str, watching: Container[str]) -> Change:
    """Records that, on one node, just the players in `watching` watch this table.

    Each node speaks for itself alone, so a late close on one cannot undo a return on another.
    """
    change = Change(table := mark_seen(table, watching))
    for number, seat in enumerate(table.seats):
        here = seat.player is not None and seat.player.id in watching
        if here == (node in seat.nodes):
            continue
        nodes = (*seat.nodes, node) if here else tuple(n for n in seat.nodes if n != node)
        table = table.with_seat(number, nodes=nodes)
        seen = bool(nodes) != bool(seat.nodes)
        change = change.then(seat_changed(table, number) if seen else Change(table))
    return change


def time_absences(table: Table, now: int) -> Table:
    """Notes when each person went away, whether they dropped or were seated while absent."""
    for number, seat in enumerate(table.seats):
        if seat.is_away != (seat.away_since is not None):
            table = table.with_seat(number, away_since=now if seat.is_away else None)
    return table
