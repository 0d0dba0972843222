"""One change to a table: its commands, and all that follows from them."""

from msgspec.structs import replace

from blackbeard_protocol.events import Event
from blackbeard_server.table.clock import pause_or_resume
from blackbeard_server.table.play import game_at, notify, play_card
from blackbeard_server.table.presence import time_absences
from blackbeard_server.table.state import Change, Command, Move, Notice, Table
from blackbeard_server.table.structs import Fast
from blackbeard_server.table.waiting import begin_if_ready, restore_host


def step(table: Table, now: int, *commands: Command) -> Change | None:
    """Runs the commands as one change. None means that they changed nothing."""
    after = table
    events: tuple[Fast[Event], ...] = ()
    for command in commands:
        change = command(after, now)
        after, events = change.table, events + change.events
    if after is table and not events:
        return None
    if after.former_hosts and after.seats is not table.seats and after.status != "ended":
        restored = restore_host(after)
        after, events = restored.table, events + restored.events
    if after.status == "waiting":
        change = begin_if_ready(time_absences(after, now), now)
        after, events = change.table, events + change.events
    if after.status == "playing":
        # A card alone can neither pause nor resume play, and that is most changes.
        if after.seats is not table.seats:
            after = pause_or_resume(time_absences(after, now), now)
        after = _notice_absence(after, now)
    if not events:
        return Change(after)
    move = change.move
    if move and not (len(commands) == 1 and move.table is table and move.now == now):
        move = None
    return Change(replace(after, seq=table.seq + 1), _without_repeats(events), move)


def replay(move: Move) -> Table:
    """The table that a step with this move led to."""
    change = step(
        move.table, move.now, lambda table, now: play_card(table, now, move.card, move.by)
    )
    assert change is not None
    return change.table


def _notice_absence(table: Table, now: int) -> Table:
    """Tells a lobby, once a turn, that the table is waiting for its user who is away."""
    game = game_at(table)
    seat = table.seats[game.seat_to_play]
    if seat.nodes or seat.player is None or seat.player.lobby is None:
        return table
    covered = seat.autopilot and table.paused_until is None
    if covered or table.noticed_turn == game.turn:
        return table
    notice = Notice("turn_waiting", game.turn, game.seat_to_play, table.deadline, now)
    return notify(replace(table, noticed_turn=game.turn), notice)


def _without_repeats(events: tuple[Fast[Event], ...]) -> tuple[Fast[Event], ...]:
    """Joining and connecting in one step is one `seat_changed`."""
    if len(events) == 1:
        return events
    return tuple(
        event
        for place, event in enumerate(events)
        if not (event.type == "seat_changed" and event in events[:place])
    )
