"""Who sits where: joining, leaving, and the host's powers."""

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.opening import bot_seat
from blackbeard_server.table.play import end, set_autopilot
from blackbeard_server.table.state import Change, Player, Seat, Table, seat_changed
from blackbeard_server.table.structs import Emoted, RematchOffered

# Anyone dropped from `listed_for` has their list of tables tidied when they next say hello.
_MOST_LISTED = 32


def join(
    table: Table, now: int, player: Player, seat: int | None = None, entropy: str | None = None
) -> Change:
    number = table.seat_of(player.id)
    if number is not None:
        return _come_back(table, number, entropy)
    number = _free_seat(table, player, seat)
    hosted = table.host is not None or table.quick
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
    return join(table, now, player, entropy=entropy)


def _come_back(table: Table, number: int, entropy: str | None) -> Change:
    if table.status == "ended":
        return Change(table)
    if table.status == "waiting" and table.seats[number].awaited:
        table = table.with_seat(number, entropy=entropy or "")
    return Change(table.with_seat(number, left=False, awaited=False))


def _free_seat(table: Table, player: Player, wanted: int | None) -> int:
    if table.terms is not None or (table.invited is not None and player.id not in table.invited):
        raise Refusal("forbidden", "This table's seats are kept for others. You may watch it.")
    if wanted is not None and wanted >= len(table.seats):
        message = f"`seat`: this table has seats 0 to {len(table.seats) - 1}."
        raise Refusal("invalid_request", message, "seat")
    if table.status == "ended":
        table.require_status("waiting", "join")
    free = [number for number, seat in enumerate(table.seats) if seat.player is None]
    if not free:
        raise Refusal("table_full", "Every seat at this table is taken. You may watch it.")
    if wanted is not None and wanted not in free:
        message = f"Seat {wanted} is taken. Free: {', '.join(map(str, free))}."
        raise Refusal("seat_taken", message, "seat")
    return free[0] if wanted is None else wanted


def leave(table: Table, now: int, player_id: str) -> Change:
    number = table.seat_of(player_id)
    if number is None or table.status == "ended":
        return Change(table)
    if table.status == "playing":
        return set_autopilot(table.with_seat(number, left=True), now, player_id, on=True)
    if table.terms is not None:
        # The seat stays reserved, and the lobby's no-show policy settles the matter.
        return Change(table.with_seat(number, left=True, awaited=True))
    return _vacate(table, now, number)


def _vacate(table: Table, now: int, number: int) -> Change:
    seats = (*table.seats[:number], Seat(), *table.seats[number + 1 :])
    people = [other for other, seat in enumerate(seats) if seat.is_person]
    host = table.host if table.host != number else next(iter(people), None)
    change = seat_changed(replace(table, seats=seats, host=host, since=now), number)
    return change if people else change.then(end(change.table, now, "cancelled"))


def remove_player(table: Table, now: int, host_id: str, player_id: str) -> Change:
    _require_host(table, host_id, "remove a player")
    number = table.seat_of(player_id)
    if number is None:
        return Change(table)
    table.require_status("waiting", "remove a player")
    if number == table.host:
        message = "`player` is you: send leave_table to give up your seat."
        raise Refusal("invalid_request", message, "player")
    return _vacate(table, now, number)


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
    return Change(table, (Emoted(seat=table.require_seat(player_id), emote=phrase),))


def check_rematch(table: Table, player_id: str) -> None:
    if table.terms is not None:
        raise Refusal("forbidden", "This is a lobby's table: ask the lobby for another game.")
    table.require_seat(player_id)
    table.require_status("ended", "ask for a rematch")


def offer_rematch(table: Table, now: int, successor: str) -> Change:
    if table.rematch is not None:
        return Change(table)
    return Change(replace(table, rematch=successor), (RematchOffered(table=successor),))
