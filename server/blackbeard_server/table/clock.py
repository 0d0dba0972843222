"""What a table does when time passes."""

from msgspec.structs import replace

from blackbeard_protocol.cards import Card
from blackbeard_server.game.game import Game
from blackbeard_server.table import waiting
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.opening import STAND_IN_LEVEL
from blackbeard_server.table.play import clock_ms, end, game_at, hand_to_bot, play_card, start_clock
from blackbeard_server.table.rating import note_outage, note_search
from blackbeard_server.table.state import Change, Table, seat_changed

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR

PAUSE_MS = 10 * MINUTE
PAUSE_CLOCKS = 3
IDLE_NO_CLOCK_MS = 7 * DAY
TIMEOUTS_BEFORE_AUTOPILOT = 2
FRESH_CLOCK_MS = 30_000
RECOVERY_MS = 3000
"""Clients need this long after an outage to notice that it is over."""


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
    return waiting.next_due(table) if table.status == "waiting" else None


def bot_due(table: Table, now: int) -> str | None:
    """The level of the bot that must play the next card now, if one must."""
    if table.status != "playing" or table.paused_until is not None or not _is_due(table, now):
        return None
    seat = table.seats[game_at(table).seat_to_play]
    return seat.bot or (STAND_IN_LEVEL if seat.autopilot or table.deadline else None)


def play_for_seat(
    table: Table, now: int, game: Game, card: Card, searched: bool | None = None
) -> Change:
    """Plays a bot's choice, unless the table left that `game` while it thought.

    `searched` says whether a search chose the card, if one was meant to.
    """
    if bot_due(table, now) is None or table.game != game:
        return Change(table)
    number = game.seat_to_play
    if searched is not None:
        table = note_search(table, number, searched)
    seat = table.seats[number]
    if seat.bot or seat.autopilot:
        return play_card(table, now, card, "bot" if seat.bot else "autopilot")
    timeouts = seat.timeouts + 1
    away = timeouts >= TIMEOUTS_BEFORE_AUTOPILOT
    table = table.with_seat(number, timeouts=timeouts, missed=seat.missed + 1, autopilot=away)
    change = play_card(table, now, card, "timeout")
    return change.then(seat_changed(change.table, number)) if away else change


def stop_waiting(table: Table, now: int) -> Change:
    """Goes on without those whose time has run out, or else ends the table."""
    if not _is_due(table, now) or bot_due(table, now):
        return Change(table)
    if table.status == "waiting":
        return waiting.act(table, now)
    if table.paused_until is not None:
        return end(table, now, "abandoned", "everyone_left")
    if table.plays_on:
        return hand_to_bot(table, now, game_at(table).seat_to_play)
    return end(table, now, "abandoned", "idle")


def pause_or_resume(table: Table, now: int) -> Table:
    people = [seat for seat in table.seats if seat.bot is None]
    solo = len(people) == 1
    # Someone who left, or never came, and only looks on does not keep the bots playing.
    deserted = all(
        seat.left or seat.awaited or (not seat.nodes and (solo or seat.autopilot))
        for seat in people
    )
    pauses = deserted and not table.plays_on
    if pauses == (table.paused_until is not None):
        return table
    if not pauses:
        return start_clock(replace(table, paused_until=None), now)
    wait = kind_of(table).solo_pause_days * DAY if solo else PAUSE_MS
    wait = max(wait, PAUSE_CLOCKS * table.options.turn_seconds * 1000)
    return replace(table, paused_until=now + wait, deadline=None)


def awaits_person(table: Table) -> bool:
    """Whether someone loses a card, a seat or the game when the table is next due."""
    if table.status != "playing":
        return table.status == "waiting" and kind_of(table).reserved
    seat = table.seats[game_at(table).seat_to_play]
    return table.paused_until is not None or not (seat.bot or seat.autopilot)


def excuse_outage(table: Table, now: int, back_at: int) -> Change:
    """Gives more time if a wait ran out in an outage that was over at `back_at`."""
    due = due_at(table)
    if due is None or due > min(now, back_at + RECOVERY_MS):
        return Change(table)
    if table.since >= back_at:
        return Change(table)
    table = note_outage(table)
    if not awaits_person(table):
        return Change(table)
    table = replace(table, since=now)
    if table.status == "waiting":
        if due != table.starts_at:  # All have come, and it was only too early.
            return Change(table)
        starts_at = now + min(FRESH_CLOCK_MS, due - table.created_at)
        return seat_changed(replace(table, starts_at=starts_at), 0)
    number = game_at(table).seat_to_play
    if table.paused_until is not None:
        table = replace(table, paused_until=now + FRESH_CLOCK_MS)
    elif table.deadline is not None:
        fresh = min(FRESH_CLOCK_MS, clock_ms(table, table.seats[number]))
        table = replace(table, deadline=now + fresh)
    return seat_changed(table, number)


def _is_due(table: Table, now: int) -> bool:
    due = due_at(table)
    return due is not None and due <= now
