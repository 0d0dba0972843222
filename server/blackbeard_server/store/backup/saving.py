"""Reads a store while nodes go on changing it, so that the copy agrees with itself.

Tables come first. What one has yet to pass on, to a feed or a profile, is then either still in its
outbox or already in a key that is read later; and passing it on twice counts once. Indexes of
tables are not copied but made again, from each table as it was read.
"""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from blackbeard_server.store.backup.file import Head, Piece
from blackbeard_server.store.backup.scanning import find_shards, scan
from blackbeard_server.store.nodes.preflight import FACTS
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables import codec, listing
from blackbeard_server.support.failure import Failure

# A feed's ranks say what it has had, so one that was read after its feed could hide a notice.
_FIRST_PASSES = "table:*", "feed:*:rank:*"
_NOT_IN_THE_LAST_PASS = re.compile(
    r"""table:.* | feed:.*:rank:.* | store | history:.*
    | wakes | list:.* | followed:.* | nodes | node:.* | mark
    | feed:.*:erasure:(progress|copy)  # Without these an erasure starts its pass again.
    """,
    re.VERBOSE,
)


async def head_of(database: Database) -> Head | None:
    """None if no server has used this store."""
    facts = _as_dict(await database.call(keys.SHARED, "HGETALL", FACTS))
    seconds, _ = await database.call(keys.SHARED, "TIME")
    texts = {name.decode(): value.decode() for name, value in facts.items()}
    return Head(int(seconds) * 1000, texts) if texts else None


async def save(database: Database, write: Callable[[Piece], None]) -> None:
    shards = await find_shards(database)
    reader = _Reader(database, write)
    for pattern in (*_FIRST_PASSES, "*"):
        async for found in scan(database, shards, pattern):
            if pattern == "*":
                found = [key for key in found if not _NOT_IN_THE_LAST_PASS.fullmatch(key[1])]
            await asyncio.gather(*(reader.copy(*key) for key in set(found)))
    # A scan can miss keys if its server changes.
    if await find_shards(database) != shards:
        raise Failure(
            "Redis restarted, failed over or moved slots during the backup. Run it again."
        )


class _Reader:
    def __init__(self, database: Database, write: Callable[[Piece], None]) -> None:
        self._read = Batch(database, "backup/backup", flag="no-writes").submit
        self._write = write

    async def copy(self, partition: int, name: str) -> None:
        family, _, own = name.partition(":")
        if family == "table":
            page, wake = await self._read(partition, [name, "wakes"], "0", own)
            if page[3] and page[0] == b"hash":
                for piece in _indexes(partition, own, _as_dict(page[3]), wake):
                    self._write(piece)
            await self._copy_from(partition, name, page)
            return
        # A history says which games its profile has counted, so the two are read in one step.
        names = [name, f"history:{own}"] if family == "profile" else [name]
        for each, page in zip(names, await self._read(partition, names, "0"), strict=True):
            await self._copy_from(partition, each, page)

    async def _copy_from(self, partition: int, name: str, page: list[Any]) -> None:
        first = True
        while True:
            kind, ttl_ms, cursor, found = page
            for values in _as_arguments(kind, found):
                self._write(Piece(partition, name.encode(), kind.decode(), values, ttl_ms, first))
                first = False
            if cursor == b"0":
                return
            [page] = await self._read(partition, name, cursor.decode())


def _as_arguments(kind: bytes, found: list[Any]) -> list[list[bytes]]:
    if kind == b"stream":
        return [[cursor, *fields] for cursor, fields in found]
    if kind == b"zset":
        found = found[::-1]  # ZADD takes each score before its member.
    return [found] if found else []


def _indexes(
    partition: int, table_id: str, fields: dict[bytes, bytes], wake: bytes
) -> Iterator[Piece]:
    yield Piece(partition, b"wakes", "zset", [wake, table_id.encode()])
    # The nodes that it names will be found dead, and their players shown as disconnected.
    for node in fields.get(b"followers", b"").split():
        yield Piece(partition, b"followed:" + node, "set", [table_id.encode()])
        yield Piece(keys.SHARED, b"nodes", "zset", [b"0", node])
    with suppress(codec.Unreadable):
        table = codec.decode(table_id, fields.get(b"state", b""))
        entry = listing.entry_of(table).encode()
        for name in listing.moves(None, table)[1]:
            yield Piece(partition, f"list:{name}".encode(), "zset", [b"0", entry])


def _as_dict(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
