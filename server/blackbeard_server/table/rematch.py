"""An ended table's successor. It has one at a time, and a fresh one if that is no use."""

from collections.abc import Container

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.view import Status
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.seating import join
from blackbeard_server.table.state import Change, Offer, Player, Seat, Table, seat_changed
from blackbeard_server.table.structs import RematchOffered


def check_rematch(table: Table, player_id: str) -> None:
    if why := kind_of(table).no_rematch:
        raise Refusal("forbidden", why, reason="no_rematch")
    table.require_seat(player_id)
    table.require_status("ended", "ask for a rematch")


def open_rematch(table_id: str, seed: str, now: int, ended: Table, asker: str) -> Table:
    seats = tuple(Seat(seat.player, seat.bot) if seat.bot else Seat() for seat in ended.seats)
    people = tuple(seat.player.id for seat in ended.seats if seat.player and seat.is_person)
    left = tuple(seat.player.id for seat in ended.seats if seat.player and seat.left)
    table = Table(table_id, now, seed, ended.options, seats, since=now, rematch_of=ended.id)
    return replace(table, invited=people, offer=Offer(asker, people, left))


def join_rematch(
    table: Table, now: int, ended: Table, player: Player, entropy: str | None
) -> Change:
    """Like `join`, but `wrong_status` means that the player needs a fresh successor."""
    # A key can name a new table once its old one has expired, while the old one's successor lasts.
    useless = table.created_at < ended.created_at or table.end_reason == "cancelled"
    number = table.seat_of(player.id)
    if table.status == "ended" and number is not None:
        # They want another, unless this is the very request that seated them, sent again.
        useless |= not entropy or entropy != table.seats[number].entropy
    if useless or (table.status != "waiting" and number is None):
        raise Refusal("wrong_status", "This rematch is over, or began without you.")
    return join(table, now, player, entropy=entropy)


def offer_rematch(
    table: Table, now: int, successor: str, number: int, asker: str, blockers: Container[str]
) -> Change:
    """Names the successor of that number, counted from 0, unless a later one has been named.

    People are told of each asker's first offer only, and of none if they are among `blockers`.
    """
    if number < table.rematches:
        return Change(table)
    offered = replace(table, rematch=successor, rematches=number + 1, rematch_told=())
    offered = replace(offered, rematch_reached=(successor, "waiting"))
    loud = False
    if (own := table.require_seat(asker)) not in table.rematch_askers:
        people = {n: s.player.id for n, s in enumerate(table.seats) if s.player and s.is_person}
        told = tuple(n for n, person in people.items() if person not in blockers)
        offered = replace(offered, rematch_askers=(*table.rematch_askers, own), rematch_told=told)
        # Every watcher gets the same events.
        loud = all(n in told or not table.seats[n].connected for n in people)
    if table.rematch == successor:
        return Change(offered)
    return (
        Change(offered, (RematchOffered(table=successor),)) if loud else seat_changed(offered, own)
    )


def note_rematch(table: Table, now: int, successor: str, status: Status) -> Change:
    """Takes a successor's word that it has begun, or been played. Late word changes nothing."""
    known = table.rematch_status
    if table.rematch != successor or known in (status, "ended") or status == "waiting":
        return Change(table)
    return seat_changed(replace(table, rematch_reached=(successor, status)), table.host or 0)


def withdraw_rematch(table: Table, now: int, successor: str) -> Change:
    if table.rematch != successor:
        return Change(table)
    # Clients hear of a change only with an event, and they all know this one.
    return seat_changed(replace(table, rematch=None), table.host or 0)
