"""Every stored table at which a player has a seat, so that an erasure reads no other.

A commit keeps it in step. Releases before 1.2 do not, so it counts as whole only while nodes have
watched, without a break since it was last filled, and seen none of those.
"""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator

from blackbeard_server.store.nodes.heartbeats import DEAD_AFTER_MS
from blackbeard_server.store.nodes.roster import Roster
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.tasks import Tasks
from blackbeard_server.table.state import Table

KEY = "list:seats"
"""Each member is `PLAYER:TABLE`, in the table's partition."""

STATE = "node:seats"
"""Like all that nodes say of themselves, it is in no backup."""

_WHOLE = "whole"
_BREAK_MS = 30_000
_AT_ONCE = 100
_TABLES_A_SECOND = 5000


def members_of(table: Table) -> list[str]:
    return [f"{s.player.id}:{table.id}" for s in table.seats if s.player and s.is_person]


def moves(before: Table | None, after: Table) -> tuple[list[str], list[str]]:
    """The members that a commit removes, and those that it adds."""
    old, new = members_of(before) if before else [], members_of(after)
    return [seat for seat in old if seat not in new], [seat for seat in new if seat not in old]


class SeatIndex:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._roster = Roster(database)
        self.has_older_node = False
        """As last seen."""
        self._of = Batch(database, "tables/seats_of", flag="no-writes")
        self._add = Batch(database, "tables/seats_add", flag="allow-oom")
        self._forget = Batch(database, "tables/seats_forget", flag="allow-oom")
        self._state = Batch(database, "tables/seats_state", flag="allow-oom")

    async def tables_of(self, player_id: str) -> list[str]:
        asked = (self._of.submit(partition, KEY, player_id) for partition in range(keys.PARTITIONS))
        return [_table_in(member) for part in await asyncio.gather(*asked) for member in part]

    async def is_whole(self) -> bool:
        return not await self._sees_older_node() and await self._turn(_WHOLE, _WHOLE)

    async def start(self, tasks: Tasks) -> None:
        if filler := await self._claim_filling():
            tasks.spawn(self._make_whole(filler))

    async def keep_whole(self) -> None:
        if filler := await self._claim_filling():
            await self._make_whole(filler)

    async def fill(self) -> AsyncIterator[None]:
        """Indexes every table, and yields each second. Each has a wake-up, whoever stored it."""
        done = 0
        for partition in range(keys.PARTITIONS):
            wakes, cursor = keys.key(partition, "wakes"), None
            while cursor != b"0":
                cursor, flat = await self._database.call(
                    partition, "ZSCAN", wakes, cursor or 0, "COUNT", _AT_ONCE
                )
                tables = [table.decode() for table in flat[::2]]
                await asyncio.gather(
                    *(self._add.submit(partition, [f"table:{t}", KEY], t) for t in tables)
                )
                await asyncio.sleep(len(tables) / _TABLES_A_SECOND)
                if (done := done + len(tables)) >= _TABLES_A_SECOND:
                    done = 0
                    yield

    async def tidy(self) -> None:
        """Checks some members at random, as a table that Redis expires leaves its own behind."""
        partition = random.randrange(keys.PARTITIONS)
        name = keys.key(partition, KEY)
        members = await self._database.call(partition, "ZRANDMEMBER", name, _AT_ONCE)
        places = (([f"table:{_table_in(member)}", KEY], member.decode()) for member in members)
        await asyncio.gather(*(self._forget.submit(partition, *place) for place in places))

    async def _claim_filling(self) -> str | None:
        """None if it is whole, cannot be yet, or is being filled by another node."""
        filler = secrets.token_hex(8)
        if await self._sees_older_node() or await self._turn(_WHOLE, _WHOLE):
            return None
        return filler if await self._turn("", filler) else None

    async def _make_whole(self, filler: str) -> None:
        async for _ in self.fill():
            if await self._sees_older_node() or not await self._turn(filler, filler):
                return
        await self._turn(filler, _WHOLE)

    async def _sees_older_node(self) -> bool:
        dead_before = self._clock.now() - DEAD_AFTER_MS
        nodes = await self._roster.read()
        if seen := any(at > dead_before and "knows" not in said for _, at, said in nodes):
            await self._database.call(keys.SHARED, "DEL", keys.key(keys.SHARED, STATE))
        self.has_older_node = seen
        return seen

    async def _turn(self, expected: str, following: str) -> bool:
        return bool(await self._state.submit(keys.SHARED, STATE, expected, following, _BREAK_MS))


def _table_in(member: bytes) -> str:
    return member.decode().rpartition(":")[2]
