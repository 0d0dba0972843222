"""Encodes what a table's watchers are sent."""

from typing import Any

from msgspec import Raw

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.card_update import CardUpdate
from blackbeard_server.table.projection import (
    private_part,
    seats_with_news,
    view_changes,
    view_fields,
)
from blackbeard_server.table.state import Table
from blackbeard_server.table.structs import Error, Update, encode

_BEFORE_YOU = -len("null}")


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
    """One table's updates. The view is encoded once for all watchers, and a `you` on a change."""

    __slots__ = ("_changed", "_seats", "_seq", "_table", "_view", "_yous")

    def __init__(self, table: Table) -> None:
        self._table, self._seq = table, table.seq
        self._view = view_fields(table)
        self._changed: Any = self._view
        self._seats = _seats_by_player(table)
        self._yous: dict[str, Raw] = {}
        """By player."""

    def take(self, card: CardUpdate) -> None:
        """Only deltas can be had after this, until `catch_up`."""
        self._seq, self._changed = card.seq, card.view
        self._yous |= card.yous

    def catch_up(self, table: Table) -> None:
        """Takes the table that the last card led to."""
        if self._table.seq != self._seq:
            self._table, self._view = table, view_fields(table)

    def advance(self, table: Table) -> None:
        before = self._table
        self._changed = changed = view_changes(table, before, self._view)
        self._view |= changed
        if "seats" in changed:
            self._seats, self._yous = _seats_by_player(table), {}
        else:
            for seat in seats_with_news(table, before):
                if player := table.seats[seat].player:
                    self._yous.pop(player.id, None)
        self._table, self._seq = table, table.seq

    def public(self, now: int, events: bytes | None, delta: bool) -> bytes:
        """The update as a spectator gets it. With no `events`, it is a resync."""
        encoded_events: Any = Raw(events or b"[]")
        return encode(
            Update(
                table=self._table.id,
                seq=self._seq,
                now=now,
                resync=events is None,
                events=encoded_events,
                view=self._changed if delta else self._view,
                you=None,
            )
        )

    def addressed(self, public: bytes, player_id: str) -> bytes:
        """That update with the player's own `you`, which is its last field."""
        you = self._yous.get(player_id)
        if you is None:
            if (seat := self._seats.get(player_id)) is None:
                return public
            you = self._yous[player_id] = Raw(encode(private_part(self._table, seat)))
        return b"".join((public[:_BEFORE_YOU], you, b"}"))


def _seats_by_player(table: Table) -> dict[str, int]:
    return {seat.player.id: number for number, seat in enumerate(table.seats) if seat.player}
