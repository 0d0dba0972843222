"""A table's work in other partitions. Each item is safe to repeat, and is tried until done."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from blackbeard_server.live_tables.lifetime import has_outbox_work
from blackbeard_server.live_tables.live_table import LiveTable, despite_damage
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.table.rematch import withdraw_rematch
from blackbeard_server.table.state import Change, Table


class Outbox:
    def __init__(
        self,
        players: PlayerTables,
        count: Callable[[Table], Awaitable[None]],
        deliver: Callable[[Table], Awaitable[None]],
    ) -> None:
        self._count = count
        self._players = players
        self._deliver = deliver
        self._running: set[str] = set()

    async def run(self, live: LiveTable, table: Table, find: Callable[[str], LiveTable]) -> None:
        if live.id in self._running:
            return
        self._running.add(live.id)
        try:
            while has_outbox_work(table):
                # First, so that a lobby that is told of the end finds the ratings changed.
                if table.status == "ended" and not table.counted:
                    await self._count(table)
                if table.notices:
                    await self._deliver(table)
                if table.end_reason == "cancelled" and table.rematch_of is not None:
                    with despite_damage(table.rematch_of):
                        await find(table.rematch_of).change(
                            partial(withdraw_rematch, successor=table.id)
                        )
                if table.status == "ended":
                    for player_id in table.listed_for:
                        await self._players.drop(player_id, [table.id])
                table = await live.change(partial(_cross_off, done=table))
        finally:
            self._running.discard(live.id)


def _cross_off(table: Table, now: int, done: Table) -> Change:
    notices = tuple(notice for notice in table.notices if notice not in done.notices)
    after = replace(table, notices=notices)
    if done.status == table.status == "ended":
        after = replace(after, listed_for=(), counted=True)
    return Change(table if after == table else after)
