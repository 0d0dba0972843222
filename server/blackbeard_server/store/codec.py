"""The stored form of a table."""

import msgspec

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table.state import Table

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


def encode(table: Table) -> str:
    return _encode(_Stored(FORMAT, table)).decode()


def decode(table_id: str, state: bytes | str) -> Table:
    try:
        if _decode_format(state).format > FORMAT:
            raise Unreadable(table_id, "a newer release stored it, so upgrade this server")
        return _decode(state).table
    except (msgspec.DecodeError, UnicodeDecodeError):
        # The library's message may quote the state, which holds the hands.
        raise Unreadable(table_id) from None
