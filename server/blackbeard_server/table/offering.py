"""A host's offer of the empty seats to quick match."""

from collections.abc import Mapping

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_protocol.view import Search
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.opening import QUICK_MATCH_WAIT_MS
from blackbeard_server.table.state import Change, Skill, Table, seat_changed

_USUAL = OptionsRequest().model_dump()


def search_of(table: Table) -> Search:
    """As `view.waiting.search`."""
    kind = kind_of(table)
    if kind.matched:
        return "on"
    if table.host is None:
        return "no_host"
    return "rigged" if kind.no_offer else "options" if _unusual_option(table) else "possible"


def offer_seats(table: Table, now: int, host_id: str, skills: Mapping[str, Skill]) -> Change:
    """Makes it a quick table, and the only kind of quick table that has a host."""
    _require_host(table, host_id)
    if kind_of(table).matched and table.status != "ended":
        return Change(table)
    table.require_status("waiting", "offer its seats")
    if why := kind_of(table).no_offer:
        raise Refusal("forbidden", why, reason="no_offer")
    if name := _unusual_option(table):
        message = f"Quick match needs `{name}` to be {quoted(_USUAL[name])}, as it is by default."
        raise Refusal("forbidden", message, reason="no_offer")
    for number, seat in enumerate(table.seats):
        if seat.player and seat.player.id in skills:
            player = replace(seat.player, skill=skills[seat.player.id])
            table = table.with_seat(number, player=player)
    table = replace(table, quick=True, invited=None, starts_at=now + QUICK_MATCH_WAIT_MS)
    table = replace(table, before_search=tuple(sorted(table.people())))
    # Clients hear of a change only with an event.
    return seat_changed(table, table.require_seat(host_id))


def withdraw_seats(table: Table, now: int, host_id: str) -> Change:
    """Makes it the table that it was before, with whoever has come since."""
    _require_host(table, host_id)
    if not kind_of(table).matched:
        return Change(table)
    table.require_status("waiting", "stop the search")
    invited = table.offer.people if table.offer else None
    table = replace(table, quick=False, invited=invited, starts_at=None, before_search=())
    return seat_changed(table, table.require_seat(host_id))


def _require_host(table: Table, player_id: str) -> None:
    if table.host is None or table.seat_of(player_id) != table.host:
        raise Refusal("not_host", "Only a table's host may offer its seats, or stop that.")


def _unusual_option(table: Table) -> str | None:
    return next((n for n, usual in _USUAL.items() if getattr(table.options, n) != usual), None)
