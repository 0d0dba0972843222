"""A table before its game: when it starts, and how long it waits for those who are away."""

from msgspec.structs import replace

from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.play import begin, end
from blackbeard_server.table.quick import suitable_level
from blackbeard_server.table.seating import seat_bots, vacate
from blackbeard_server.table.state import Change, Seat, Table, seat_changed

QUICK_SEAT_MS = 5000
HOST_MS = 30_000
IDLE_MS = 24 * 3_600_000
IDLE_PUBLIC_MS = 3_600_000
SLOW_CLOCK_SECONDS = 3600
"""With this much time for a card, nobody is expected to sit and wait."""


def next_due(table: Table) -> int:
    idle = IDLE_PUBLIC_MS if table.options.public else IDLE_MS
    due = starts_at(table) or table.since + idle
    if kind_of(table).matched and (away := [seat for seat in table.seats if seat.is_away]):
        due = min(_loses_seat_at(table, seat) for seat in away)
    return min(due, _host_passes_at(table) or due)


def starts_at(table: Table) -> int | None:
    """When a quick or lobby table stops waiting. Once all have come, that is `not_before`."""
    if table.terms is not None and _all_came(table):
        return table.terms.not_before or table.starts_at
    return table.starts_at


def is_deserted(table: Table) -> bool:
    """Whether someone who joined would wait there alone."""
    slow = table.options.turn_seconds >= SLOW_CLOCK_SECONDS
    return table.status == "waiting" and not slow and not any(seat.nodes for seat in table.seats)


def begin_if_ready(table: Table, now: int) -> Change:
    early = table.terms is not None and now < (table.terms.not_before or 0)
    absent = kind_of(table).matched and any(seat.is_away for seat in table.seats)
    return begin(table, now) if _all_came(table) and not (early or absent) else Change(table)


def act(table: Table, now: int) -> Change:
    """Does the one thing that `next_due` was for."""
    if (passes_at := _host_passes_at(table)) is not None and passes_at <= now:
        host = next(number for number, seat in enumerate(table.seats) if seat.nodes)
        return seat_changed(replace(table, host=host), host)
    if kind_of(table).matched:
        return _complete_quick_table(table, now)
    if table.terms is None:
        return end(table, now, "cancelled", "idle")
    return _settle_no_shows(table, now, table.terms.no_show)


def _complete_quick_table(table: Table, now: int) -> Change:
    for number, seat in enumerate(table.seats):
        if seat.is_away and _loses_seat_at(table, seat) <= now:
            return vacate(table, now, number)
    return seat_bots(table, suitable_level(table))


def _settle_no_shows(table: Table, now: int, policy: str) -> Change:
    came = any(seat.is_person and not seat.awaited for seat in table.seats)
    if not _all_came(table) and (policy == "cancel" or not came):
        return end(table, now, "cancelled", "no_show")
    change = Change(table)
    for number, seat in enumerate(table.seats):
        if seat.awaited:
            change = change.then(
                seat_changed(change.table.with_seat(number, autopilot=True), number)
            )
    return change.then(begin(change.table, now))


def _all_came(table: Table) -> bool:
    return all(seat.player and not seat.awaited for seat in table.seats)


def _loses_seat_at(table: Table, seat: Seat) -> int:
    # Never counted from after the start, or links that drop in turn could put it off for ever.
    away_since = table.away_since(seat)
    return min(away_since, table.starts_at or away_since) + QUICK_SEAT_MS


def _host_passes_at(table: Table) -> int | None:
    if table.host is None or not any(seat.nodes for seat in table.seats):
        return None
    host = table.seats[table.host]
    return table.away_since(host) + HOST_MS if host.is_away else None
