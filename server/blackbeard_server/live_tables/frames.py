"""Encodes what a table's watchers are sent."""

from collections.abc import Iterable
from typing import Any

from msgspec import Raw

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.projection import private_part, view_changes, view_fields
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
            reason=refusal.reason,
            until=refusal.until,
        )
    )


class Frames:
    """One table's updates. The view is encoded once for all watchers, and a `you` on a change."""

    __slots__ = ("_changed", "_endings", "_seats", "_table", "_view")

    def __init__(self, table: Table) -> None:
        self._table = table
        self._view = view_fields(table)
        self._changed = self._view
        self._seats = _seats_by_player(table)
        self._endings: dict[str, bytes] = {}
        """By player: their own `you`, which is an update's last field, and the closing brace."""

    def advance(self, table: Table) -> None:
        before = self._table
        self._changed = changed = view_changes(table, before, self._view)
        self._view |= changed
        if "seats" in changed:
            self._seats, self._endings = _seats_by_player(table), {}
        else:
            for seat in _seats_with_news(table, before):
                if player := table.seats[seat].player:
                    self._endings.pop(player.id, None)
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
        """That update with the player's own `you`."""
        ending = self._endings.get(player_id)
        if ending is None:
            if (seat := self._seats.get(player_id)) is None:
                return public
            ending = self._endings[player_id] = encode(private_part(self._table, seat)) + b"}"
        return public[:_BEFORE_YOU] + ending


def _seats_with_news(table: Table, before: Table) -> Iterable[int]:
    """Those whose `you` may differ from before."""
    game, old = table.game, before.game
    if game and old and game.round == old.round and game.turn - old.turn <= 1:
        return old.seat_to_play, game.seat_to_play
    return range(len(table.seats))


def _seats_by_player(table: Table) -> dict[str, int]:
    return {seat.player.id: number for number, seat in enumerate(table.seats) if seat.player}
