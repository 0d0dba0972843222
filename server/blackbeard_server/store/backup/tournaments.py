"""A tournament is copied before its tables in play, and may move on in between.

One that has gone on to another game seats it again after a restore, at the same tables. One that
has closed is copied again, and closes again: each of those stages is safe to repeat.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import json

from blackbeard_server.store.backup.file import Piece
from blackbeard_server.store.backup.scanning import Shards, scan
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tournaments.tournaments import CLOSED_STAGES, WAKES

States = dict[tuple[int, str], dict[str, Any]]
"""By the partition and name of each tournament's key."""


async def read_tournaments(database: Database, shards: Shards) -> States:
    states: States = {}

    async def read(partition: int, name: str) -> None:
        if state := await database.call(partition, "HGET", keys.key(partition, name), "state"):
            states[partition, name] = json.decode(state)

    async for found in scan(database, shards, "tournament:*"):
        await asyncio.gather(*(read(*key) for key in found))
    return states


async def copy_tournaments(
    before: States,
    after: States,
    copy: Callable[[int, str], Awaitable[None]],
    write: Callable[[Piece], None],
) -> None:
    for (partition, name), state in after.items():
        earlier = before.get((partition, name))
        if earlier and earlier.get("stage") == "over":
            continue
        closed = state.get("stage") in CLOSED_STAGES
        if closed or earlier is None:
            await copy(partition, name)
        if closed:
            closing = json.encode(state | {"stage": "closing"})
            write(Piece(partition, name.encode(), "hash", [b"state", closing]))
        write(Piece(partition, WAKES.encode(), "zset", [b"0", name.partition(":")[2].encode()]))
