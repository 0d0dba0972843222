"""The quick-match tables that are waiting. `lua/match_pool.lua` chooses among them."""

import asyncio
from collections.abc import Collection
from typing import Any

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.opening import QUICK_MATCH_WAIT_MS
from blackbeard_server.table.quick import mean_rating
from blackbeard_server.table.state import Table

_KEYS = ("match:entries", "match:offers", "match:claims", "match:traffic")


class MatchPool:
    """Nobody waits for a report: one that is lost costs a later player a second try."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._batch = Batch(database, "tables/match_pool")
        self._clock = clock

    async def claim(
        self, seats: int, player_id: str, rating: int, avoid: Collection[str], fresh: str
    ) -> tuple[str, set[str]]:
        """The table to go to, and who is at it or on the way. It is `fresh` if it is to be new.

        Until they `report`, the player has a place there, and asking again gives the same one.
        """
        asked = QUICK_MATCH_WAIT_MS, rating, dict.fromkeys(avoid, True), fresh
        table_id, *people = await self._run("claim", seats, player_id, *asked)
        return table_id.decode(), {person.decode() for person in people}

    async def offer(self, table: Table) -> None:
        if table.status == "waiting":
            await self._run("report", len(table.seats), "", table.id, _seen(table), True)

    def report(self, table: Table, player_id: str) -> None:
        """Ends a player's claim, with how they left the table."""
        if table.status == "waiting":
            self._tell("report", len(table.seats), player_id, table.id, _seen(table), False)
        else:
            full = all(seat.is_person for seat in table.seats)
            self._tell("close", len(table.seats), player_id, table.id, full)

    def release(self, seats: int, player_id: str, table_id: str) -> None:
        """Gives up a place at a table that may not be open yet."""
        self._tell("report", seats, player_id, table_id, False, False)

    def remove(self, seats: int, player_id: str, table_id: str) -> None:
        self._tell("close", seats, player_id, table_id, False)

    def _tell(self, *call: Any) -> None:
        self._run(*call).add_done_callback(lambda done: done.cancelled() or done.exception())

    def _run(self, action: str, seats: int, player_id: str, *args: Any) -> asyncio.Future[Any]:
        names, now = [f"{name}:{seats}" for name in _KEYS], self._clock.now()
        return self._batch.submit(keys.SHARED, names, action, seats, now, player_id, *args)


def _seen(table: Table) -> dict[str, Any]:
    return {
        "seq": table.seq,
        "closes": table.starts_at or 0,
        "seated": [seat.player.id for seat in table.seats if seat.player],
        "rating": mean_rating(table),
    }
