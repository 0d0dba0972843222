"""What a change did besides playing a card, for whoever must tell why a game went wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from blackbeard_protocol.timeline import Happening
from blackbeard_server.table.state import Seat, Table


class Item(NamedTuple):
    """It holds no name, so there is nothing in it to erase."""

    type: Happening
    seat: int | None


def is_plain_card(before: Table, after: Table) -> bool:
    same = after.seats is before.seats and after.status == before.status
    return same and after.game is not before.game


def items_of(before: Table | None, after: Table) -> list[Item]:
    """`before` is None for a new table."""
    return [Item(type, seat) for type, seat in _happenings(before, after)]


def _happenings(before: Table | None, after: Table) -> Iterator[tuple[Happening, int | None]]:
    if before is None:
        yield "created", None
    for number, seat in enumerate(after.seats):
        for happening in _at_seat(before.seats[number] if before else Seat(), seat):
            removed = happening == "left" and before and before.removed != after.removed
            yield "removed" if removed else happening, number
    if before and after.host is not None and before.host not in (None, after.host):
        yield "host_changed", after.host
    if after.game is not None and (before is None or before.game is None):
        yield "started", None
    if before and after.watched and not before.watched:
        yield "watched", None
    was_paused = before is not None and before.paused_until is not None
    if after.status == "ended":
        if before is None or before.status != "ended":
            yield "ended", None
    elif was_paused != (after.paused_until is not None):
        yield "resumed" if was_paused else "paused", None
    elif before and after.game and before.game is after.game and before.deadline != after.deadline:
        yield "fresh_clock", after.game.seat_to_play


def _at_seat(before: Seat, after: Seat) -> Iterator[Happening]:
    if _is_held(before) != _is_held(after):
        yield "joined" if _is_held(after) else "left"
    if after.is_person and bool(before.nodes) != bool(after.nodes):
        yield "connected" if after.nodes else "disconnected"
    if after.missed > before.missed:
        yield "timeout"
    if before.autopilot != after.autopilot:
        yield "autopilot_on" if after.autopilot else "autopilot_off"


def _is_held(seat: Seat) -> bool:
    return seat.is_person and not (seat.left or seat.awaited)
