"""A card, as it is sent to a follower in place of the whole state that it led to."""

from pathlib import Path
from zlib import crc32

from msgspec import json

from blackbeard_protocol import cards
from blackbeard_protocol.events import PlayedBy
from blackbeard_server import game, table
from blackbeard_server.table.state import Move, Table

_SOURCES = [
    Path(cards.__file__),
    *sorted(Path(game.__file__).parent.rglob("*.py")),
    *sorted(Path(table.__file__).parent.rglob("*.py")),
]
CHANNEL = f"moves:{crc32(b''.join(map(Path.read_bytes, _SOURCES))):x}:"
"""The node's id follows. Only a node with the very same rules would reach the same state."""

_encode = json.Encoder().encode
_decode = json.Decoder(tuple[int, cards.Card, PlayedBy]).decode


def encode(move: Move) -> bytes:
    return _encode((move.now, move.card, move.by))


def decode(before: Table, encoded: bytes) -> Move:
    return Move(before, *_decode(encoded))
