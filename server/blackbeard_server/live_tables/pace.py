"""Slows the bots at tables where no person is playing, once those who sit there have had their
share of a core. A program can pass for a person, so searches are paid for at any table.

Prices are in milliseconds of CPU, as in `support/work.py`.
"""

from weakref import WeakKeyDictionary

from blackbeard_server.live_tables.live_table import LiveTable
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets
from blackbeard_server.table.play import game_at
from blackbeard_server.table.state import Table

PLAYER_MS_A_SECOND = 200
ADDRESS_MS_A_SECOND = 400
_BURST_SECONDS = 6
"""Enough for the longest game of bots that do not search."""

_CARD_MS = 1.5
_WATCHER_MS = 0.05
_SEARCH_MS_A_CARD = 1
"""For each card still in a hand, since a search plays them all out."""


class Pace:
    def __init__(self, clock: Clock, scale: float) -> None:
        """`scale` is that of the limits on an address."""
        self._clock = clock
        self._players = Buckets(PLAYER_MS_A_SECOND, PLAYER_MS_A_SECOND * _BURST_SECONDS, clock)
        rate = ADDRESS_MS_A_SECOND * scale
        self._addresses = Buckets(rate, int(rate * _BURST_SECONDS), clock)
        self._booked: WeakKeyDictionary[LiveTable, int] = WeakKeyDictionary()

    def book(self, live: LiveTable, table: Table, searches: bool) -> int | None:
        """Pays for the next card. Gives the time that it must wait for, if it must."""
        now, booked = self._clock.now(), self._booked.pop(live, None)
        if not (searches or _is_unattended(table)):
            return None
        if booked is None:
            booked = now + self._charge(live, table, searches)
        if booked <= now:
            return None
        self._booked[live] = booked
        return booked

    def _charge(self, live: LiveTable, table: Table, searches: bool) -> int:
        watchers = live.cache.audience.watchers
        price = _CARD_MS + len(watchers) * _WATCHER_MS
        if searches:
            price += sum(map(len, game_at(table).hands)) * _SEARCH_MS_A_CARD
        people = {seat.player.id for seat in table.seats if seat.player and seat.is_person}
        waits = [self._players.charge(person, price) for person in people]
        if not _is_unattended(table):
            return min(waits)  # Nobody waits for what another has spent.
        sources = {w.source for w in watchers if w.source and w.player_id in people}
        # Only the node of a connection knows its address. All other tables count as one's.
        elsewhere = table.terms is None and not any(w.player_id in people for w in watchers)
        waits += [self._addresses.charge(s, price) for s in ({""} if elsewhere else sources)]
        return max(waits, default=0)


def _is_unattended(table: Table) -> bool:
    return all(seat.bot or seat.autopilot for seat in table.seats)
