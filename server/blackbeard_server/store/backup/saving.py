"""Reads a store while nodes go on changing it, so that the copy agrees with itself.

Ended tables come first. What one has yet to pass on, to a feed or a profile, is then either
still in its outbox or already in a key that is read later. The other tables come last, so that no
profile or feed is ahead of them, and owe again whatever they passed on meanwhile: doing that twice
counts once. Indexes of tables are not copied but made again, from each table as it was read.
"""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from blackbeard_server.store.backup.debts import owing_again
from blackbeard_server.store.backup.erasures import copy_erasures
from blackbeard_server.store.backup.file import Head, Piece
from blackbeard_server.store.backup.scanning import find_shards, scan
from blackbeard_server.store.backup.tournaments import copy_tournaments, read_tournaments
from blackbeard_server.store.nodes.preflight import FACTS
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables import codec, listing
from blackbeard_server.support.failure import Failure
from blackbeard_server.table.state import Table

_IN_FLIGHT_MS = 10_000
"""A change that was decided this long before the backup had been stored by then, or had failed."""
_NOT_IN_THE_MAIN_PASS = re.compile(
    r"""table:.* | feed:.*:rank:.* | store | history:.* | voided:.* | archive:searched
    | wakes | list:.* | followed:.* | nodes | node:.* | mark | review:.*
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


async def save(database: Database, head: Head, write: Callable[[Piece], None]) -> None:
    shards = await find_shards(database)
    reader = _Reader(database, write, head.at - _IN_FLIGHT_MS)
    tournaments = await read_tournaments(database, shards)
    passes = (
        ("table:*", partial(reader.copy_table, settled=True)),
        # A feed's ranks say what it has had, so one read after its feed could hide a notice.
        ("feed:*:rank:*", reader.copy),
        # An erasure empties this list last, and needs it again if it has to be repeated.
        ("entered:*", reader.copy),
        ("*", reader.copy),
        ("table:*", partial(reader.copy_table, settled=False)),
    )
    for pattern, copy in passes:
        async for found in scan(database, shards, pattern):
            if pattern == "*":
                found = [key for key in found if not _NOT_IN_THE_MAIN_PASS.fullmatch(key[1])]
            await asyncio.gather(*(copy(*key) for key in set(found)))
    later = await read_tournaments(database, shards)
    await copy_tournaments(tournaments, later, reader.copy, write)
    await copy_erasures(database, reader.began, reader.copy, write)
    # A scan can miss keys if its server changes.
    if await find_shards(database) != shards:
        raise Failure(
            "Redis restarted, failed over or moved slots during the backup. Run it again."
        )


class _Reader:
    def __init__(self, database: Database, write: Callable[[Piece], None], began: int) -> None:
        self._read = Batch(database, "backup/backup", flag="no-writes").submit
        self._write = write
        self.began = began

    async def copy_table(self, partition: int, name: str, settled: bool) -> None:
        """Only if it had ended before the backup began, or only if not."""
        table_id, table = name.partition(":")[2], None
        page, wake = await self._read(partition, [name, "wakes"], "0", table_id)
        fields = _as_dict(page[3]) if page[0] == b"hash" else {}
        with suppress(codec.Unreadable):
            table = codec.decode(table_id, fields.get(b"state", b""))
        if settled != (table is None or (table.ended_at or self.began) < self.began):
            return
        if table and not settled and (owing := owing_again(table, self.began)) != table:
            state = codec.carry_over(fields[b"state"], table, owing) or codec.encode(owing)
            page[3], wake = [*chain(*(fields | {b"state": state}).items())], b"0"
        if fields:
            for piece in _indexes(partition, table_id, fields, wake, table):
                self._write(piece)
        await self._copy_from(partition, name, page)

    async def copy(self, partition: int, name: str) -> None:
        family, _, own = name.partition(":")
        # A history says which games its profile has counted, and `voided` which it has taken
        # back, so the three are read in one step.
        names = [name, f"history:{own}", f"voided:{own}"] if family == "profile" else [name]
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
    partition: int, table_id: str, fields: dict[bytes, bytes], wake: bytes, table: Table | None
) -> Iterator[Piece]:
    yield Piece(partition, b"wakes", "zset", [wake, table_id.encode()])
    # The nodes that it names will be found dead, and their players shown as disconnected.
    for node in fields.get(b"followers", b"").split():
        yield Piece(partition, b"followed:" + node, "set", [table_id.encode()])
        yield Piece(keys.SHARED, b"nodes", "zset", [b"0", node])
    if table is None:
        return
    entry = listing.entry_of(table).encode()
    for name in listing.moves(None, table)[1]:
        yield Piece(partition, f"list:{name}".encode(), "zset", [b"0", entry])
    # They may have sat down since their lists were read.
    for player_id in filter(table.belongs_to, table.listed_for):
        listed = [b"%d" % table.created_at, table_id.encode()]
        yield Piece(keys.partition_of(player_id), f"player:{player_id}".encode(), "zset", listed)


def _as_dict(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
