"""The stored form of a table."""

from contextlib import suppress
from typing import Any
from zlib import crc32

import msgspec

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.state import Seat, Table

FORMAT = 1
"""Raise it, with a migration, when a change to `Table` could not be read by today's code."""


class _Stored(msgspec.Struct, array_like=True):
    format: int
    table: Table


class _AnyFormat(msgspec.Struct, array_like=True):
    format: int


class Unreadable(Refusal):
    def __init__(self, table_id: str, cause: str = "its stored state is damaged") -> None:
        super().__init__("internal", f"Table {table_id} cannot be opened: {cause}.")


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(_Stored).decode
_decode_format = msgspec.json.Decoder(_AnyFormat).decode
_DAMAGE = msgspec.DecodeError, UnicodeDecodeError

SHAPE = f"{crc32(_encode(msgspec.json.schema(_Stored))):x}-"
"""Begins the revision of a state that has only the fields which this release knows."""


def encode(table: Table) -> bytes:
    return _encode(_Stored(FORMAT, table))


def decode(table_id: str, state: bytes) -> Table:
    # The library's message is never passed on: it may quote the state, which holds the hands.
    try:
        stored = _decode(state)
        if stored.format <= FORMAT:
            return stored.table
    except _DAMAGE:
        pass
    with suppress(*_DAMAGE):
        if _decode_format(state).format > FORMAT:
            raise Unreadable(table_id, "a newer release stored it, so upgrade this server")
    raise Unreadable(table_id)


def carry_over(state: bytes, before: Table, table: Table) -> bytes | None:
    """`table` encoded with a later release's fields from `state`, which `before` was read from.

    None means that there were none. A node that dropped them would change the game unseen.
    """
    if encode(before) == state:
        return None
    fields = msgspec.to_builtins(table)
    if not _copy_unknown(msgspec.json.decode(state)[1], before, table, fields):
        return None
    return _encode([FORMAT, fields])


def _copy_unknown(stored: Any, old: Any, new: Any, fields: Any) -> bool:
    """Copies from `stored`, the JSON of `old`, into `fields`, that of `new`. True if it did."""
    copied = False
    if isinstance(stored, dict) and isinstance(old, msgspec.Struct) and type(new) is type(old):
        for name, value in stored.items():
            if name not in old.__struct_fields__:
                fields[name], copied = value, True
            elif name in fields:
                copied |= _copy_unknown(value, getattr(old, name), getattr(new, name), fields[name])
    elif isinstance(old, tuple) and isinstance(new, tuple):
        for place, item in enumerate(new):
            if (was := _place_before(item, place, old)) is not None:
                copied |= _copy_unknown(stored[was], old[was], item, fields[place])
    return copied


def _place_before(item: Any, place: int, old: tuple[Any, ...]) -> int | None:
    if isinstance(item, Seat):
        # What was stored about a seat must not pass to the next person to sit there.
        sitters = [seat.player and seat.player.id for seat in (old[place], item)]
        return place if sitters[0] == sitters[1] else None
    return old.index(item) if isinstance(item, msgspec.Struct) and item in old else None
