"""Invitations to a waiting table. Each player gets one at most, so it is never sent twice."""

from collections.abc import Container

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.state import Change, Invitation, Table, seat_changed

MOST_INVITATIONS = 32


def needs_inviting(table: Table, sender: str, player_id: str) -> bool:
    """False if they are seated or invited already. It refuses what could never be taken.

    A repeat is refused like a first try, or it would show who has blocked the sender.
    """
    table.require_seat(sender)
    if table.seat_of(player_id) is not None:
        return False
    table.require_status("waiting", "invite anyone")
    if player_id in table.removed:
        raise Refusal("forbidden", "The host removed that player.", "player", reason="removed")
    kind_of(table).check_sitter(table, player_id)
    if invitation_for(table, player_id):
        return False
    if len(table.invitations) >= MOST_INVITATIONS:
        message = f"A table may send {MOST_INVITATIONS} invitations."
        raise Refusal("forbidden", message, reason="too_many_invitations")
    return True


def invite(table: Table, now: int, sender: str, player_id: str) -> Change:
    if not needs_inviting(table, sender, player_id):
        return Change(table)
    invitation = Invitation(player_id, sender, now)
    return Change(replace(table, invitations=(*table.invitations, invitation)))


def mark_seen(table: Table, watching: Container[str]) -> Table:
    if table.status != "waiting":
        return table
    marked = tuple(replace(i, seen=True) if i.player in watching else i for i in table.invitations)
    return table if marked == table.invitations else replace(table, invitations=marked)


def invitation_for(table: Table, player_id: str) -> Invitation | None:
    return next((each for each in table.invitations if each.player == player_id), None)


def open_invitation(table: Table, player_id: str) -> Invitation | None:
    """Theirs, if they can still take it."""
    room = table.status == "waiting" and any(seat.player is None for seat in table.seats)
    settled = player_id in (*table.removed, *table.declined) or table.seat_of(player_id) is not None
    return invitation_for(table, player_id) if room and not settled else None


def decline(table: Table, now: int, player_id: str) -> Change:
    """Only a rematch shows it, since only there do the others wait for an answer."""
    unanswered = player_id not in table.declined and table.seat_of(player_id) is None
    if not (table.status == "waiting" and unanswered and invitation_for(table, player_id)):
        return Change(table)
    declined = replace(table, declined=(*table.declined, player_id))
    # Clients hear of a change only with an event.
    return seat_changed(declined, table.host or 0) if table.rematch_of else Change(declined)
