"""Encodes what a table's watchers are sent."""

from typing import Any

from msgspec import Raw

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.projection import private_part, view_fields
from blackbeard_server.table.state import Table
from blackbeard_server.table.structs import Error, Update, encode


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
    """One table's updates. A field is encoded when it changes, and once for all watchers."""

    __slots__ = ("_changed", "_seats", "_table", "_view")

    def __init__(self, table: Table) -> None:
        self._table = table
        self._view = {name: Raw(encode(value)) for name, value in view_fields(table).items()}
        self._changed = self._view
        self._seats = _seats_by_player(table)

    def advance(self, table: Table) -> None:
        view = self._view
        self._changed = changed = {}
        for name, value in view_fields(table, self._table).items():
            if (encoded := Raw(encode(value))) != view[name]:
                view[name] = changed[name] = encoded
        if "seats" in changed:
            self._seats = _seats_by_player(table)
        self._table = table

    def public(self, now: int, events: bytes | None, delta: bool) -> bytes:
        """The update as a spectator gets it. With no `events`, it is a resync."""
        encoded_events: Any = Raw(events or b"[]")
        view: Any = self._changed if delta else self._view
        return encode(
            Update(
                table=self._table.id,
                seq=self._table.seq,
                now=now,
                resync=events is None,
                events=encoded_events,
                view=view,
                you=None,
            )
        )

    def addressed(self, public: bytes, player_id: str) -> bytes:
        """That update with the player's own `you`, which is its last field."""
        seat = self._seats.get(player_id)
        if seat is None:
            return public
        return b"%b%b}" % (public[: -len("null}")], encode(private_part(self._table, seat)))


def _seats_by_player(table: Table) -> dict[str, int]:
    return {seat.player.id: number for number, seat in enumerate(table.seats) if seat.player}
