import json
import zlib

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from blackbeard_server.archive import values
from blackbeard_server.store.tables import codec
from tests.archive.club import finished


def test_a_value_names_nobody_and_each_seats_row_brings_its_person_back():
    table = replace(finished(2)[0], notices=(), counted=True, archiving=True)
    anne = replace(table.seats[0].player, name="Anne", external_id="4\0", avatar=7)
    table = table.with_seat(0, player=anne, nodes=()).with_seat(1, nodes=())
    table = replace(table, gaps=b"\x81\x02\x03")
    value = values.pack(table, b"story")
    people = {seat: values.person_of(table.seats[seat].player) for seat in (0, 1)}

    assert values.unpack(table.id, value, people) == (table, "story")
    erased = values.unpack(table.id, value, people | {0: None})[0].seats[0].player
    assert erased == replace(anne, name="Deleted player", external_id=None, avatar=None)
    assert value == values.pack(table.with_seat(0, player=erased), b"story")
    assert "\0" not in people[0]


def test_a_later_releases_fields_are_kept():
    table = finished(1)[0]
    version, fields = json.loads(codec.encode(table))
    foreign = json.dumps([version, fields | {"weather": "foul"}]).encode()

    first_part = msgpack.decode(values.pack(table, b"", foreign)[1:])[0]

    assert b'"weather":"foul"' in zlib.decompress(first_part)


@pytest.mark.parametrize(("damage", "cause"), [(b"\x02", "newer release"), (b"\x01x", "damaged")])
def test_a_value_that_cannot_be_read_says_why(damage, cause):
    with pytest.raises(codec.Unreadable, match=cause):
        values.unpack("TABLE", damage + values.pack(finished(1)[0], b""), {})
