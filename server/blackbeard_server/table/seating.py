"""Who sits where: joining, leaving, and the host's powers."""

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.inviting import decline
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.opening import bot_seat
from blackbeard_server.table.play import end, hand_to_bot, set_autopilot
from blackbeard_server.table.state import Change, Player, Seat, Table, seat_changed
from blackbeard_server.table.structs import Emoted

HAND_OVER_MS = 120_000
EMOTE_MS = 2000
EMOTE_BURST = 5
MOST_REMOVED = 32

# Anyone dropped from `listed_for` has their list of tables tidied when they next say hello.
_MOST_LISTED = 32


def join(
    table: Table, now: int, player: Player, seat: int | None = None, entropy: str | None = None
) -> Change:
    number = table.seat_of(player.id)
    if number is not None:
        return come_back(table, now, player.id, entropy)
    number = _free_seat(table, player, seat)
    hosted = table.host is not None or kind_of(table).matched
    listed_for = (*(other for other in table.listed_for if other != player.id), player.id)
    table = replace(
        table.with_seat(number, player=player, entropy=entropy or ""),
        host=table.host if hosted else number,
        since=now,
        listed_for=listed_for[-_MOST_LISTED:],
    )
    return seat_changed(table, number)


def join_quick(table: Table, now: int, player: Player, entropy: str | None) -> Change:
    """Like `join`, but never back into a game that the player has left."""
    if not table.belongs_to(player.id):
        table.require_status("waiting", "join")
        if not kind_of(table).matched:
            raise Refusal("wrong_status", "This table's host has stopped the search.")
    return join(table, now, player, entropy=entropy)


def come_back(table: Table, now: int, player_id: str, entropy: str | None = None) -> Change:
    number = table.require_seat(player_id)
    seat = table.seats[number]
    if table.status == "ended" or not (seat.left or seat.awaited):
        return Change(table)
    if table.tournament and player_id in table.removed:
        raise disqualified()
    if table.status == "waiting":
        table = table.with_seat(number, entropy=entropy or "")
    return seat_changed(table.with_seat(number, left=False, awaited=False), number)


def _free_seat(table: Table, player: Player, wanted: int | None) -> int:
    if player.id in table.removed:
        message = "The host removed you from this table."
        raise Refusal("forbidden", message, reason="removed")
    kind_of(table).check_sitter(table, player.id)
    _require_number(table, wanted or 0)
    if table.status == "ended":
        table.require_status("waiting", "join")
    free = [number for number, seat in enumerate(table.seats) if seat.player is None]
    if not free:
        raise Refusal("table_full", "Every seat at this table is taken.")
    if wanted is not None and wanted not in free:
        message = f"Seat {wanted} is taken. Free: {', '.join(map(str, free))}."
        raise Refusal("seat_taken", message, "seat")
    return free[0] if wanted is None else wanted


def leave(table: Table, now: int, player_id: str) -> Change:
    number = table.seat_of(player_id)
    if number is None or table.status == "ended":
        return Change(table)
    if table.status == "playing":
        return _walk_out(table, now, number)
    if kind_of(table).reserved:
        # The seat stays reserved, and the lobby's no-show policy settles the matter.
        gone = table.with_seat(number, left=True, awaited=True)
        return Change(gone) if table.seats[number].awaited else seat_changed(gone, number)
    change = vacate(table, now, number)
    return change.then(decline(change.table, now, player_id))


def disqualify(table: Table, now: int, player_id: str) -> Change:
    """They leave for good, since their cards would still change their companions' results."""
    if table.status == "ended" or player_id in table.removed:
        return Change(table)
    return leave(replace(table, removed=(*table.removed, player_id)), now, player_id)


def disqualified() -> Refusal:
    message = "The director took you out of this tournament."
    return Refusal("forbidden", message, reason="disqualified")


def _walk_out(table: Table, now: int, number: int) -> Change:
    gone = table.with_seat(number, left=True)
    if not table.seats[number].autopilot:
        return hand_to_bot(gone, now, number)
    return Change(table) if gone is table else seat_changed(gone, number)


def vacate(table: Table, now: int, number: int) -> Change:
    seats = (*table.seats[:number], Seat(), *table.seats[number + 1 :])
    people = [other for other, seat in enumerate(seats) if seat.is_person]
    people.sort(key=lambda other: seats[other].is_away)
    host = table.host if table.host != number else next(iter(people), None)
    former = tuple(other for other in table.former_hosts if table.seat_of(other) != number)
    table = replace(table, seats=seats, host=host, former_hosts=former, since=now)
    change = seat_changed(table, number)
    return change if people else change.then(end(change.table, now, "cancelled", "everyone_left"))


def remove_player(table: Table, now: int, host_id: str, player_id: str) -> Change:
    _require_host(table, host_id, "remove a player")
    number = table.seat_of(player_id)
    if number is None:
        return Change(table)
    table.require_status("waiting", "remove a player")
    if number == table.host:
        message = "`player` is you: send leave_table to give up your seat."
        raise Refusal("invalid_request", message, "player")
    removed = (*table.removed, player_id)[-MOST_REMOVED:]
    return vacate(replace(table, removed=removed), now, number)


def hand_over(table: Table, now: int, player_id: str, number: int | None, on: bool) -> Change:
    """`autopilot`, for the player's own seat or that of someone who has vanished."""
    if number is None or number == table.seat_of(player_id):
        return set_autopilot(table, now, player_id, on)
    _require_say(table, player_id)
    _require_number(table, number)
    seat = table.seats[number]
    if not on:
        raise Refusal("forbidden", "Only a seat's own player may take it back.", "on")
    if seat.autopilot:
        return Change(table)
    table.require_status("playing", "hand over a seat")
    if not seat.is_away or now < table.away_since(seat) + HAND_OVER_MS:
        message = f"Seat {number} is not that of a person who has been away for two minutes."
        raise Refusal("forbidden", message, "seat", reason="not_away")
    return hand_to_bot(table, now, number)


def _require_say(table: Table, player_id: str) -> None:
    """It is the host's. But it may be the host who has vanished, or there may be none."""
    if table.host is None:
        shared = not table.options.turn_seconds
    else:
        shared = table.seats[table.host].is_away or table.seats[table.host].left
    if not (shared and table.belongs_to(player_id)):
        _require_host(table, player_id, "hand over another's seat")


def _require_number(table: Table, number: int) -> None:
    if number >= len(table.seats):
        message = f"`seat`: this table has seats 0 to {len(table.seats) - 1}."
        raise Refusal("invalid_request", message, "seat")


def start(table: Table, now: int, host_id: str, level: str) -> Change:
    _require_host(table, host_id, "start it")
    if table.status == "playing":
        return Change(table)
    table.require_status("waiting", "start")
    return seat_bots(table, level)


def seat_bots(table: Table, level: str) -> Change:
    change = Change(table)
    for number, seat in enumerate(table.seats):
        if seat.player is None:
            filled = change.table.with_seat(
                number, player=bot_seat(number, level).player, bot=level
            )
            change = change.then(seat_changed(filled, number))
    return change


def _require_host(table: Table, player_id: str, doing: str) -> None:
    if table.host is None:
        raise Refusal("not_host", f"This table has no host, so nobody may {doing}.")
    if table.seat_of(player_id) != table.host:
        raise Refusal("not_host", f"Only the table's host may {doing}.")


def emote(table: Table, now: int, player_id: str, phrase: str) -> Change:
    number = table.require_seat(player_id)
    until = max(table.seats[number].emoted_until, now) + EMOTE_MS
    if (wait := until - now - EMOTE_BURST * EMOTE_MS) > 0:
        message = f"A seat may send {EMOTE_BURST} emotes at once, then one each 2 seconds."
        raise Refusal("rate_limited", message, retry_after_ms=wait)
    return Change(table.with_seat(number, emoted_until=until), (Emoted(seat=number, emote=phrase),))


def discard(table: Table, now: int) -> Change:
    """Ends a table that matters to nobody else, and has it deleted without the usual wait."""
    people = [seat for seat in table.seats if seat.is_person]
    wanted = len(people) > 1 or any(not seat.left for seat in people)
    wanted |= not kind_of(table).disposable
    if wanted or table.end_reason == "finished" or table.discarded:
        return Change(table)
    return end(replace(table, discarded=True), now, "abandoned", "everyone_left")
