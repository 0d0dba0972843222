"""Encodes a table's updates, each part once for all of its watchers."""

from pydantic_core import to_json

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.replies import Error
from blackbeard_server.table.projection import view_fields, you_of
from blackbeard_server.table.state import Table

_UPDATE = (
    b'{"type":"update","table":"%s","seq":%d,"now":%d,"resync":%s,"events":%s,"view":{%s},"you":'
)


def error_frame(refusal: Refusal, re: str | int | None = None, table: str | None = None) -> bytes:
    return to_json(
        Error(
            re=re,
            table=table,
            code=refusal.code,
            message=refusal.message,
            field=refusal.field,
            retry_after_ms=refusal.retry_after_ms,
        )
    )


class Frames:
    """The parts of `Update`, as JSON. A frame is `public(...)`, then `private(...)`."""

    __slots__ = ("_changed", "_seats", "_table", "_view", "_yous")

    def __init__(self, table: Table) -> None:
        self._view: dict[str, bytes] = {}
        self._show(table, None)

    def advance(self, table: Table) -> None:
        self._show(table, self._table)

    def public(self, now: int, events: bytes | None, delta: bool) -> bytes:
        """With no `events`, it is a resync."""
        table = self._table
        view = b",".join(self._changed if delta else self._view.values())
        resync = b"true" if events is None else b"false"
        return _UPDATE % (table.id.encode(), table.seq, now, resync, events or b"[]", view)

    def private(self, player_id: str) -> bytes:
        seat = self._seats.get(player_id)
        if seat is None:
            return b"null}"
        if seat not in self._yous:
            self._yous[seat] = to_json(you_of(self._table, seat)) + b"}"
        return self._yous[seat]

    def _show(self, table: Table, before: Table | None) -> None:
        self._changed = []
        for name, value in view_fields(table, before).items():
            field = b'"%s":%s' % (name.encode(), to_json(value))
            if self._view.get(name) != field:
                self._view[name] = field
                self._changed.append(field)
        if before is None or table.seats != before.seats:
            self._seats = {seat.player.id: n for n, seat in enumerate(table.seats) if seat.player}
        game, old = table.game, before.game if before else None
        if game and old and game.round == old.round and game.turn == old.turn + 1:
            # One card changes `you` for just the seat that played it and the seat to play.
            self._yous.pop(old.seat_to_play, None)
            self._yous.pop(game.seat_to_play, None)
        else:
            self._yous: dict[int, bytes] = {}
        self._table = table
