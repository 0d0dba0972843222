"""Writes a backup into an empty store."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from blackbeard_server.store.backup.file import Head, Piece
from blackbeard_server.store.backup.scanning import find_shards, scan
from blackbeard_server.store.nodes.heartbeats import DEAD_AFTER_MS
from blackbeard_server.store.nodes.preflight import EMPTIED_AT, FACTS, RESTORING
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables import seat_index
from blackbeard_server.support.failure import Failure

_ADDS = {
    "string": "SET",
    "hash": "HSET",
    "set": "SADD",
    "zset": "ZADD",
    "list": "RPUSH",
    "stream": "XADD",
}
# What a node leaves in a store that nobody has used.
_NOT_DATA = ("store", "nodes", "node", "mark", "list")
_CALLS_AT_ONCE = 500


async def begin(database: Database, where: str, digest: str) -> None:
    """Until the store is filled, no server starts on it and only the file with `digest` fits."""
    begun = await database.call(keys.SHARED, "HGET", FACTS, RESTORING)
    if begun is None:
        await _check_empty(database, where)
    elif begun.decode() != digest:
        raise Failure(
            f"{where} holds part of another backup. Restore that one, or use a new store."
        )
    await database.call(keys.SHARED, "HSET", FACTS, RESTORING, digest)
    await database.call(keys.SHARED, "DEL", keys.key(keys.SHARED, seat_index.STATE))


async def fill(database: Database, head: Head, pieces: Iterable[Piece]) -> None:
    shards = await find_shards(database)

    calls = []
    for piece in pieces:
        calls += [database.call(piece.partition, *command) for command in _commands(piece)]
        if len(calls) >= _CALLS_AT_ONCE:
            await asyncio.gather(*calls)
            calls.clear()
    await asyncio.gather(*calls)

    if await find_shards(database) != shards:
        raise Failure("Redis restarted, failed over or moved slots meanwhile. Restore again.")
    # The loss is made good, so the next backup may replace this one.
    await database.call(keys.SHARED, "HDEL", FACTS, EMPTIED_AT)
    await database.call(keys.SHARED, "HSET", FACTS, *chain.from_iterable(head.facts.items()))
    await database.call(keys.SHARED, "HDEL", FACTS, RESTORING)


async def _check_empty(database: Database, where: str) -> None:
    async for found in scan(database, await find_shards(database), "*"):
        if any(name.partition(":")[0] not in _NOT_DATA for _, name in found):
            raise Failure(f"{where} already has data, and was left as it is. Use an empty store.")
    seconds, _ = await database.call(keys.SHARED, "TIME")
    alive = int(seconds) * 1000 - DEAD_AFTER_MS, "+inf", "BYSCORE"
    if await database.call(keys.SHARED, "ZRANGE", keys.key(keys.SHARED, "nodes"), *alive):
        raise Failure(f"A server is running on {where}. Stop it first, or wait 10 s if you have.")


def _commands(piece: Piece) -> Iterator[tuple[Any, ...]]:
    key = keys.prefix(piece.partition).encode() + piece.name
    if piece.first:
        yield "UNLINK", key
    yield _ADDS[piece.kind], key, *piece.values
    if piece.first and piece.ttl_ms >= 0:
        yield "PEXPIRE", key, piece.ttl_ms
