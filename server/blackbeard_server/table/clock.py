"""What a table does when time passes."""

from msgspec.structs import replace

from blackbeard_protocol.cards import Card
from blackbeard_server.game.game import Game
from blackbeard_server.table.play import begin, end, game_at, play_card, start_clock
from blackbeard_server.table.seating import seat_bots
from blackbeard_server.table.state import Change, Table, seat_changed

MINUTE = 60_000
HOUR = 60 * MINUTE

PAUSE_MS = 10 * MINUTE
SOLO_PAUSE_MS = 24 * HOUR
IDLE_WAITING_MS = 24 * HOUR
IDLE_PUBLIC_MS = HOUR
"""Shorter, to keep dead tables out of the public list."""
IDLE_NO_CLOCK_MS = 7 * 24 * HOUR
TIMEOUTS_BEFORE_AUTOPILOT = 2
STAND_IN_LEVEL = "normal"


def due_at(table: Table) -> int | None:
    """When the table next acts by itself; None once it has ended."""
    if table.status == "playing":
        if table.paused_until is not None:
            return table.paused_until
        seat = table.seats[game_at(table).seat_to_play]
        if seat.bot or seat.autopilot:
            delayed = table.since + table.options.bot_delay_ms
            return min(delayed, table.deadline or delayed)
        return table.deadline or table.since + IDLE_NO_CLOCK_MS
    if table.status == "waiting":
        idle = IDLE_PUBLIC_MS if table.options.public else IDLE_WAITING_MS
        return table.starts_at or table.since + idle
    return None


def bot_due(table: Table, now: int) -> str | None:
    """The level of the bot that must play the next card now, if one must."""
    if table.status != "playing" or table.paused_until is not None or not _is_due(table, now):
        return None
    seat = table.seats[game_at(table).seat_to_play]
    return seat.bot or (STAND_IN_LEVEL if seat.autopilot or table.deadline else None)


def play_for_seat(table: Table, now: int, game: Game, card: Card) -> Change:
    """Plays a bot's choice, unless the table left that `game` while it thought."""
    if bot_due(table, now) is None or table.game != game:
        return Change(table)
    number = game.seat_to_play
    seat = table.seats[number]
    if seat.bot or seat.autopilot:
        return play_card(table, now, card, "bot" if seat.bot else "autopilot")
    timeouts = seat.timeouts + 1
    away = timeouts >= TIMEOUTS_BEFORE_AUTOPILOT
    table = table.with_seat(number, timeouts=timeouts, autopilot=away)
    change = play_card(table, now, card, "timeout")
    return change.then(seat_changed(change.table, number)) if away else change


def stop_waiting(table: Table, now: int) -> Change:
    """Starts or ends a table whose wait for people has run out."""
    if not _is_due(table, now) or bot_due(table, now):
        return Change(table)
    if table.status == "playing":
        return end(table, now, "abandoned")
    if table.quick:
        return seat_bots(table, STAND_IN_LEVEL)
    came = any(seat.is_person and not seat.awaited for seat in table.seats)
    if table.terms is None or table.terms.no_show == "cancel" or not came:
        return end(table, now, "cancelled")
    change = Change(table)
    for number, seat in enumerate(table.seats):
        if seat.awaited:
            change = change.then(
                seat_changed(change.table.with_seat(number, autopilot=True), number)
            )
    return change.then(begin(change.table, now))


def pause_or_resume(table: Table, now: int) -> Table:
    people = [seat for seat in table.seats if seat.bot is None]
    solo = len(people) == 1
    deserted = all(not seat.nodes and (solo or seat.autopilot) for seat in people)
    if deserted == (table.paused_until is not None):
        return table
    if deserted:
        until = now + (SOLO_PAUSE_MS if solo else PAUSE_MS)
        return replace(table, paused_until=until, deadline=None)
    return start_clock(replace(table, paused_until=None), now)


def _is_due(table: Table, now: int) -> bool:
    due = due_at(table)
    return due is not None and due <= now
