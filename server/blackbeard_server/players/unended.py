"""Each player's unended tables, and the limit on them."""

import asyncio

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.store.tables.codec import Unreadable
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.seating import discard
from blackbeard_server.table.state import Table

_SETTLED_MS = 60_000
"""After this long, a listed table that has no seat for the player is not about to get one."""


class UnendedTables:
    def __init__(self, tables: LiveTables, lists: PlayerTables, clock: Clock, most: int) -> None:
        self.most = most
        self._tables = tables
        self._lists = lists
        self._clock = clock

    async def of(self, player_id: str) -> list[Table]:
        return await self._verify(player_id, await self._lists.read(player_id))

    async def add(self, player_id: str, table_id: str, again: bool = False) -> None:
        """Comes before the seat is taken, so that a crash cannot leave a seat unlisted."""
        await self._lists.add(player_id, table_id, self._clock.now(), again)

    async def drop(self, player_id: str, table_id: str) -> None:
        await self._lists.drop(player_id, [table_id])

    async def leave(self, player_id: str, table_id: str, left_at: int) -> None:
        """Tables that a player has left are under no limit, so only the newest are kept."""
        for old in await self._lists.leave(player_id, table_id, left_at):
            with despite_damage(old):
                await self._tables[old].change(discard)

    async def check_room(self, player_id: str, table_id: str) -> None:
        """That table does not count: a repeat of the request may have seated them meanwhile."""
        most = self.most
        listed = [other for other in await self._lists.read(player_id) if other != table_id]
        if len(listed) >= most and len(await self._verify(player_id, listed)) >= most:
            message = f"You sit at {most} unended tables, which is the limit. Leave one first."
            raise Refusal("too_many_tables", message)

    async def _verify(self, player_id: str, listed: list[str]) -> list[Table]:
        if not listed:
            return []
        stale: list[str] = []

        async def read(table_id: str) -> Table | None:
            try:
                if (table := await self._tables.read(table_id)).belongs_to(player_id):
                    return table
            except Unreadable:
                return None  # It stays listed: an operator may mend it, or a newer node read it.
            except TableNotFound:
                pass
            stale.append(table_id)
            return None

        found = await asyncio.gather(*map(read, listed))
        if stale:
            await self._lists.drop(player_id, stale, added_by=self._clock.now() - _SETTLED_MS)
        return [table for table in found if table]
