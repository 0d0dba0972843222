"""Which pushes a table owes, and whether one is still worth sending. All of it is pure.

A debt is what the state calls for, less what `Table.pushed` has crossed off. So it is committed
with its cause, though no command knows of it, and a server without push pays nothing.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from blackbeard_server.store.push.queue import Cause
from blackbeard_server.table.clock import DAY
from blackbeard_server.table.inviting import open_invitation
from blackbeard_server.table.state import Change, Pushed, Seat, Table

_TURN_MS = 3 * DAY
"""For a turn with no deadline. No clock is longer."""
_NEWS_MS = DAY
_MISSED_INVITATION = "invited:missed"


def owed(table: Table) -> list[Cause]:
    """The newest for each player."""
    causes = []
    if table.status == "waiting":
        for invitation in table.invitations:
            new = not (invitation.quiet or invitation.seen or _pushed(table, invitation.player))
            if new and open_invitation(table, invitation.player):
                causes.append(Cause(invitation.player, table.id, "invited", invitation.at))
        return causes
    for seat in table.seats:
        if seat.nodes or seat.player is None:  # At most cards, this is all that runs.
            continue
        pushed = _pushed(table, seat.player.id)
        if pushed and pushed.no_devices:
            continue
        cause = _cause_for(table, seat)
        if cause and not (pushed and pushed.mark == cause.mark):
            causes.append(cause)
    return causes


def missed(table: Table, player_id: str, since: int) -> Cause | None:
    """The invitation, start or end that was sent into their socket, which was dead `since`."""
    invitation = open_invitation(table, player_id)
    if invitation and invitation.seen and not invitation.quiet and invitation.at >= since:
        return Cause(player_id, table.id, _MISSED_INVITATION, invitation.at)
    cause = _news(table, player_id)
    return cause if cause and cause.at >= since and table.seat_of(player_id) is not None else None


def expiry(table: Table, cause: Cause) -> int:
    """When that push goes out of date; 0 if it has."""
    if cause.kind == "invited":
        invitation = open_invitation(table, cause.player)
        unseen = invitation and (not invitation.seen or cause.mark == _MISSED_INVITATION)
        return cause.at + _NEWS_MS if unseen else 0
    number = table.seat_of(cause.player)
    if number is None or not _is_absent(seat := table.seats[number]):
        return 0
    present = _turn(table, seat, cause.player) or _news(table, cause.player)
    if present is None or present.mark != cause.mark:
        return 0
    if cause.kind == "your_turn":
        return table.deadline or cause.at + _TURN_MS
    return cause.at + _NEWS_MS


def cross_off(table: Table, now: int, done: Iterable[tuple[Cause, bool]]) -> Change:
    """`done` says of each cause whether its player had a device."""
    still_owed = owed(table)
    for cause, has_devices in done:
        # One that `device_added` has crossed off was judged before that device.
        if cause in still_owed:
            seated = cause.kind != "invited"
            table = _with(table, Pushed(cause.player, cause.mark, seated and not has_devices))
    return Change(table)


def device_added(table: Table, now: int, player_id: str) -> Change:
    """Their pushes start with whatever happens next, since they are in the app now."""
    number, pushed = table.seat_of(player_id), _pushed(table, player_id)
    if number is None:
        return Change(table)
    cause = _cause_for(table, table.seats[number])
    mark = cause.mark if cause else pushed.mark if pushed else None
    return Change(_with(table, Pushed(player_id, mark)) if mark else table)


def _cause_for(table: Table, seat: Seat) -> Cause | None:
    if seat.player is None or not _is_absent(seat):
        return None
    if turn := _turn(table, seat, seat.player.id):
        return turn
    # Someone who saw it happen, and went away afterwards, needs no telling.
    news = _news(table, seat.player.id)
    return news if news and seat.away_since is not None and seat.away_since <= news.at else None


def _turn(table: Table, seat: Seat, player_id: str) -> Cause | None:
    if table.status != "playing" or table.game is None or seat.autopilot:
        return None
    if table.seats[table.game.seat_to_play] is not seat:
        return None
    since = max(table.since, table.away_since(seat))
    return Cause(player_id, table.id, f"your_turn:{table.game.turn}", since)


def _news(table: Table, player_id: str) -> Cause | None:
    if table.ended_at is not None:
        return Cause(player_id, table.id, "ended", table.ended_at)
    pushed = _pushed(table, player_id)
    if table.started_at is None or (pushed and pushed.mark.startswith("your_turn")):
        return None
    return Cause(player_id, table.id, "started", table.started_at)


def _is_absent(seat: Seat) -> bool:
    return seat.is_away and not seat.left


def _pushed(table: Table, player_id: str) -> Pushed | None:
    return next((each for each in table.pushed if each.player == player_id), None)


def _with(table: Table, pushed: Pushed) -> Table:
    if pushed in table.pushed:
        return table
    others = (each for each in table.pushed if each.player != pushed.player)
    return replace(table, pushed=(*others, pushed))
