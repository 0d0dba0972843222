"""A table before its game: when it starts, and how long it waits for those who are away."""

from msgspec.structs import replace

from blackbeard_server.table import seating
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.play import begin, end
from blackbeard_server.table.quick import suitable_level
from blackbeard_server.table.seating import seat_bots, vacate
from blackbeard_server.table.state import Change, Table, seat_changed

QUICK_SEAT_MS = 5000
HOST_MS = 30_000
IDLE_MS = 24 * 3_600_000
IDLE_SLOW_MS = 7 * IDLE_MS
IDLE_PUBLIC_MS = 3_600_000
SLOW_CLOCK_SECONDS = 3600
"""With this much time for a card, nobody is expected to sit and wait."""


def next_due(table: Table) -> int:
    idle = IDLE_PUBLIC_MS if table.options.public else IDLE_SLOW_MS if _is_slow(table) else IDLE_MS
    due = starts_at(table) or table.since + idle
    due = min(_seats_at_risk(table).values(), default=due)
    return min(due, host_passes_at(table) or due)


def starts_at(table: Table) -> int | None:
    """When a quick or lobby table stops waiting. Once all have come, that is `not_before`."""
    if table.terms is not None and _all_came(table):
        return table.terms.not_before or table.starts_at
    return table.starts_at


def is_deserted(table: Table) -> bool:
    """Whether someone who joined would wait there alone."""
    empty = not any(seat.nodes for seat in table.seats)
    return table.status == "waiting" and empty and not _is_slow(table)


def begin_if_ready(table: Table, now: int) -> Change:
    early = table.terms is not None and now < (table.terms.not_before or 0)
    ready = _all_came(table) and not early and not _seats_at_risk(table)
    return begin(table, now) if ready else Change(table)


def start(table: Table, now: int, host_id: str, level: str) -> Change:
    """The host's `start`. At a rematch, bots get the seats of the absent too."""
    change = seating.start(table, now, host_id, level)
    if table.status != "waiting" or not _is_brisk_rematch(table):
        return change
    for number, seat in enumerate(table.seats):
        if seat.is_away and number != table.host:
            change = change.then(vacate(change.table, now, number))
    change = change.then(seat_bots(change.table, level))
    return change.then(begin(change.table, now))


def restore_host(table: Table) -> Change:
    """Gives the role back to the first who lost it by being away, of those who have returned."""
    for place, player_id in enumerate(table.former_hosts):
        number = table.seat_of(player_id)
        if number is not None and table.seats[number].nodes and not table.seats[number].left:
            former = table.former_hosts[:place]
            return seat_changed(replace(table, host=number, former_hosts=former), number)
    return Change(table)


def host_passes_at(table: Table) -> int | None:
    if table.host is None or not any(seat.nodes for seat in table.seats):
        return None
    host = table.seats[table.host]
    return table.away_since(host) + HOST_MS if host.is_away else None


def act(table: Table, now: int) -> Change:
    """Does the one thing that `next_due` was for."""
    if (passes_at := host_passes_at(table)) is not None and passes_at <= now:
        return _pass_host(table)
    for number, lost_at in _seats_at_risk(table).items():
        if lost_at <= now:
            return vacate(table, now, number)
    if kind_of(table).matched:
        return seat_bots(table, suitable_level(table))
    if table.terms is None:
        return end(table, now, "cancelled", "idle")
    return _settle_no_shows(table, now, table.terms.no_show)


def _pass_host(table: Table) -> Change:
    assert table.host is not None
    away = table.seats[table.host].player
    assert away is not None
    former = tuple(p for p in dict.fromkeys([*table.former_hosts, away.id]) if p in table.people())
    host = next(number for number, seat in enumerate(table.seats) if seat.nodes)
    return seat_changed(replace(table, host=host, former_hosts=former), host)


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


def _seats_at_risk(table: Table) -> dict[int, int]:
    """Those of the absent that it will not start with, and when each is lost."""
    away = {n: table.away_since(seat) for n, seat in enumerate(table.seats) if seat.is_away}
    if kind_of(table).matched:
        kept = set(map(table.seat_of, table.before_search))
        # Never counted from after the start, or links that drop in turn could put it off for ever.
        return {
            number: min(since, table.starts_at or since) + QUICK_SEAT_MS
            for number, since in away.items()
            if number not in kept
        }
    # Until a rematch is full, being away holds nobody up.
    if _is_brisk_rematch(table) and _all_came(table):
        return {number: max(since, table.since) + QUICK_SEAT_MS for number, since in away.items()}
    return {}


def _is_brisk_rematch(table: Table) -> bool:
    return table.invited is not None and not _is_slow(table)


def _is_slow(table: Table) -> bool:
    return table.options.turn_seconds >= SLOW_CLOCK_SECONDS
