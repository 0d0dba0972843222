"""What a card changes for watchers who take deltas. The committer renders it for every node."""

from zlib import crc32

from msgspec import Raw, Struct, json

from blackbeard_protocol.replies import Update
from blackbeard_server.table.projection import card_changes, private_part, seats_with_news
from blackbeard_server.table.state import Table
from blackbeard_server.table.structs import encode


class CardUpdate(Struct, frozen=True, array_like=True, gc=False):
    seq: int
    view: Raw
    yous: dict[str, Raw]
    """By player: the one who played, and the one who is to play."""


_SHAPE = b"%08x" % crc32(encode([Update.model_json_schema(), json.schema(CardUpdate)]))
"""A release whose updates have other fields renders its own."""
_decode = json.Decoder(CardUpdate).decode


def render(table: Table, before: Table) -> CardUpdate | None:
    """None unless the only news is one card within a round."""
    if (changes := card_changes(table, before)) is None:
        return None
    yous = {}
    for seat in seats_with_news(table, before):
        if player := table.seats[seat].player:
            yous[player.id] = Raw(encode(private_part(table, seat)))
    return CardUpdate(table.seq, Raw(encode(changes)), yous)


def pack(card: CardUpdate) -> bytes:
    return _SHAPE + encode(card)


def unpack(packed: bytes) -> CardUpdate | None:
    return _decode(packed[len(_SHAPE) :]) if packed.startswith(_SHAPE) else None
