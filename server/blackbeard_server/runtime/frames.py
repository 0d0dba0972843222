"""Encodes what a table's watchers are sent."""

from typing import Any

from msgspec import Raw

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.projection import private_part, view_fields
from blackbeard_server.table.state import Table
from blackbeard_server.table.twins import Error, Update, encode


def error_frame(refusal: Refusal, re: str | int | None = None, table: str | None = None) -> bytes:
    return encode(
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
    """One table's updates. The view is kept up to date, and encoded once for all watchers."""

    __slots__ = ("_changed", "_encoded", "_seats", "_table", "_view")

    def __init__(self, table: Table) -> None:
        self._table = table
        self._view = self._changed = view_fields(table)
        self._seats = _seats_by_player(table)
        self._encoded: dict[bool, Any] = {}

    def advance(self, table: Table) -> None:
        view = self._view
        fields = view_fields(table, self._table)
        self._changed = {name: value for name, value in fields.items() if value != view[name]}
        view.update(fields)
        if "seats" in fields:
            self._seats = _seats_by_player(table)
        self._table = table
        self._encoded = {}

    def update(self, player_id: str, now: int, events: bytes | None, delta: bool) -> bytes:
        """With no `events`, it is a resync."""
        table, seat = self._table, self._seats.get(player_id)
        if (view := self._encoded.get(delta)) is None:
            view = self._encoded[delta] = Raw(encode(self._changed if delta else self._view))
        spliced: Any = Raw(events or b"[]")
        you = None if seat is None else private_part(table, seat)
        return encode(
            Update(
                table=table.id,
                seq=table.seq,
                now=now,
                resync=events is None,
                events=spliced,
                view=view,
                you=you,
            )
        )


def _seats_by_player(table: Table) -> dict[str, int]:
    return {seat.player.id: number for number, seat in enumerate(table.seats) if seat.player}
