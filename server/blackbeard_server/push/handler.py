"""Hands a table's pushes to the queue, which does the slow part."""

import asyncio
from collections.abc import Sequence
from functools import partial

from blackbeard_server.live_tables.outbox import Handler
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.push import causes
from blackbeard_server.store.push.queue import Cause, PushQueue
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Table

_GRACE_MS = 3000
"""Someone who is back within this time only reconnected, and gets no push. It also lets the
node of someone who is invited say that they are watching."""


class Debts:
    def __init__(self, queue: PushQueue, tables: LiveTables, clock: Clock) -> None:
        self._queue = queue
        self._tables = tables
        self._clock = clock

    def handler(self) -> Handler:
        # `_pay` crosses off for itself, since only it knows who had a device.
        return Handler(
            "push",
            is_owed=lambda table: bool(causes.owed(table)),
            do=self._pay,
            cross_off=lambda table, _: table,
        )

    async def after_silence(self, player_id: str, table_ids: Sequence[str], since: int) -> None:
        """A table cannot tell a player who saw its end from one whose socket was dead by then."""
        now = self._clock.now()
        for table in await self._tables.read_many(table_ids):
            if table and (cause := causes.missed(table, player_id, since)):
                await self._queue.add(cause, now, now + _GRACE_MS)

    async def _pay(self, table: Table) -> None:
        owed = causes.owed(table)
        has_devices = await asyncio.gather(*(self._add(table, cause) for cause in owed))
        done = list(zip(owed, has_devices, strict=True))
        await self._tables[table.id].change(partial(causes.cross_off, done=done))

    async def _add(self, table: Table, cause: Cause) -> bool:
        now, number = self._clock.now(), table.seat_of(cause.player)
        away_since = cause.at if number is None else table.away_since(table.seats[number])
        return await self._queue.add(cause, now, max(now, away_since + _GRACE_MS))
