"""A host's offer of the empty seats to quick match."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.opening import QUICK_MATCH_WAIT_MS
from blackbeard_server.table.state import Change, Skill, Table, seat_changed


def offer_seats(table: Table, now: int, host_id: str, skills: Mapping[str, Skill]) -> Change:
    """Makes it a quick table, and the only kind of quick table that has a host."""
    if table.host is None or table.seat_of(host_id) != table.host:
        raise Refusal("not_host", "Only a table's host may offer its seats.")
    if kind_of(table).matched and table.status != "ended":
        return Change(table)
    table.require_status("waiting", "offer its seats")
    if why := kind_of(table).no_offer:
        raise Refusal("forbidden", why, reason="no_offer")
    options = asdict(table.options)
    for name, usual in OptionsRequest():
        if options[name] != usual:
            message = f"Quick match needs `{name}` to be {quoted(usual)}, as it is by default."
            raise Refusal("forbidden", message, reason="no_offer")
    for number, seat in enumerate(table.seats):
        if seat.player and seat.player.id in skills:
            player = replace(seat.player, skill=skills[seat.player.id])
            table = table.with_seat(number, player=player)
    table = replace(table, quick=True, invited=None, starts_at=now + QUICK_MATCH_WAIT_MS)
    # Clients hear of a change only with an event.
    return seat_changed(table, table.require_seat(host_id))
