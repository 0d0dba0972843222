"""The stored form of a game: one value that names nobody, and each person's own part."""

import zlib
from typing import Any

import msgspec
from msgspec.structs import replace

from blackbeard_server.store.tables import codec
from blackbeard_server.table.erasure import DELETED_NAME
from blackbeard_server.table.state import Player, Table

_VERSION = b"\x01"
"""Then, deflated: the timeline as Redis has it, a line break, and the table as Redis has it."""

_IMPERSONAL = ("id", "lobby", "generation", "skill")
"""Every other field of a `Player` goes in their seat's row, where an erasure finds it."""


def pack(table: Table, timeline: bytes, foreign: bytes | None = None) -> bytes:
    """`foreign` is the state as stored, whose fields of a later release are kept."""
    seats = tuple(
        replace(seat, player=_nameless(seat.player), nodes=())
        if seat.player and seat.is_person
        else seat
        for seat in table.seats
    )
    bare = replace(table, seats=seats, notices=(), listed_for=(), counted=True, archiving=True)
    state = (foreign and codec.carry_over(foreign, table, bare)) or codec.encode(bare)
    return _VERSION + zlib.compress(timeline + b"\n" + state)


def unpack(table_id: str, value: bytes, people: dict[int, str | None]) -> tuple[Table, str]:
    """The table and its timeline. `people` has each seat's `person_of`, or None if erased."""
    if not value.startswith(_VERSION):
        raise codec.Unreadable(table_id, "a newer release archived it, so upgrade this server")
    try:
        timeline, _, state = zlib.decompress(value[1:]).partition(b"\n")
    except zlib.error:
        raise codec.Unreadable(table_id) from None
    table = codec.decode(table_id, state)
    for number, person in people.items():
        if person and (player := table.seats[number].player):
            fields = msgspec.to_builtins(player) | msgspec.json.decode(person)
            table = table.with_seat(number, player=msgspec.convert(fields, Player))
    return table, timeline.decode()


def person_of(player: Player) -> str:
    fields: dict[str, Any] = msgspec.to_builtins(player)
    return msgspec.json.encode({k: v for k, v in fields.items() if k not in _IMPERSONAL}).decode()


def _nameless(player: Player) -> Player:
    return Player(name=DELETED_NAME, **{name: getattr(player, name) for name in _IMPERSONAL})
