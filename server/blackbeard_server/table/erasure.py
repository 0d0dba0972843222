"""Takes an erased player out of a table."""

from msgspec.structs import replace

from blackbeard_server.table.seating import leave
from blackbeard_server.table.state import Change, Table, seat_changed

DELETED_NAME = "Deleted player"


def erase_player(table: Table, now: int, player_id: str, spared: int) -> Change:
    """They leave, and a seat that stays theirs loses its name and outside id.

    A seat of the generation `spared`, or a later one, was taken after the erasure.
    """
    number = table.seat_of(player_id)
    if number is None or (player := table.seats[number].player) is None:
        return Change(table)
    if player.generation >= spared:
        return Change(table)
    nameless = replace(player, name=DELETED_NAME, external_id=None, avatar=None)
    renamed = table.with_seat(number, player=nameless)
    change = Change(table) if renamed is table else seat_changed(renamed, number)
    return change.then(leave(renamed, now, player_id))
