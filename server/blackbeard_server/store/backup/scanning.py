"""Finds all of Blackbeard's keys, on every shard."""

import re
from collections import defaultdict
from collections.abc import AsyncIterator

from blackbeard_server.store.nodes.preflight import read_info
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script

Shards = dict[tuple[int, ...], str | None]
"""Each server's partitions, and the id of its present run."""

_KEY = re.compile(r"blackbeard:\{(\d+)\}:(.+)")
_KEYS_AT_ONCE = 200
_NOTHING = Script(flag="no-writes")


async def find_shards(database: Database) -> Shards:
    partitions = defaultdict(list)
    for partition in range(keys.PARTITIONS):
        # A call on two keys waits out a slot's move, and shows where the slot is now.
        await database.run(partition, _NOTHING, [keys.key(partition, name) for name in "ab"])
        partitions[database.primaries[partition]].append(partition)
    return {
        tuple(own): (await read_info(database, own[0])).get("run_id") for own in partitions.values()
    }


async def scan(
    database: Database, shards: Shards, pattern: str
) -> AsyncIterator[list[tuple[int, str]]]:
    """The partition and name of each key that fits, some at a time."""
    options = "MATCH", f"blackbeard:{{*}}:{pattern}", "COUNT", _KEYS_AT_ONCE
    for partitions in shards:
        cursor = None
        while cursor != b"0":
            cursor, names = await database.call(partitions[0], "SCAN", cursor or 0, *options)
            found = filter(None, (_KEY.fullmatch(name.decode(errors="replace")) for name in names))
            yield [(int(key[1]), key[2]) for key in found if int(key[1]) in partitions]
