"""The stored form of a game: one value that names nobody, and each person's own part."""

import zlib
from typing import Any

import msgspec
from msgspec.structs import replace

from blackbeard_server.store.tables import codec
from blackbeard_server.table.erasure import DELETED_NAME
from blackbeard_server.table.state import Player, Table

_VERSION = b"\x01"
"""Then a MessagePack list of parts, each deflated. The first is the timeline, a line break and the
table, both as Redis has them. The table's `history` and `gaps` are left out of that, and follow as
their even bytes and their odd ones, which pack so much better that PostgreSQL keeps the row whole.
"""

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
    bare = replace(bare, history=b"", gaps=b"")
    state = (foreign and codec.carry_over(foreign, table, bare)) or codec.encode(bare)
    halves = (packed[start::2] for packed in (table.history, table.gaps) for start in (0, 1))
    parts = timeline + b"\n" + state, *halves
    return _VERSION + msgspec.msgpack.encode([zlib.compress(part) for part in parts])


def unpack(table_id: str, value: bytes, people: dict[int, str | None]) -> tuple[Table, str]:
    """The table and its timeline. `people` has each seat's `person_of`, or None if erased."""
    if not value.startswith(_VERSION):
        raise codec.Unreadable(table_id, "a newer release archived it, so upgrade this server")
    try:
        text, *halves = map(zlib.decompress, msgspec.msgpack.decode(value[1:], type=list[bytes]))
    except (zlib.error, msgspec.DecodeError):
        raise codec.Unreadable(table_id) from None
    timeline, _, state = text.partition(b"\n")
    history, gaps = _interleaved(*halves[:2]), _interleaved(*halves[2:])
    table = replace(codec.decode(table_id, state), history=history, gaps=gaps)
    for number, person in people.items():
        if person and (player := table.seats[number].player):
            fields = msgspec.to_builtins(player) | msgspec.json.decode(person)
            table = table.with_seat(number, player=msgspec.convert(fields, Player))
    return table, timeline.decode()


def person_of(player: Player) -> str:
    fields: dict[str, Any] = msgspec.to_builtins(player)
    return msgspec.json.encode({k: v for k, v in fields.items() if k not in _IMPERSONAL}).decode()


def _interleaved(even: bytes, odd: bytes) -> bytes:
    whole = bytearray(len(even) + len(odd))
    whole[::2], whole[1::2] = even, odd
    return bytes(whole)


def _nameless(player: Player) -> Player:
    return Player(name=DELETED_NAME, **{name: getattr(player, name) for name in _IMPERSONAL})
