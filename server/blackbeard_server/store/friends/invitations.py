"""Leads from a player to the tables that invite them, and counts the invitations that they send.

An invitation itself is in its table. The list is a hint, written first and checked when read.
"""

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

MOST_LISTED = 50
MOST_AN_HOUR = 100
MOST_TO_ONE_AN_HOUR = 6

_HOUR_MS = 3_600_000
_KEPT_MS = 14 * 24 * _HOUR_MS


class InvitationStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._count = Batch(database, "friends/invited")
        self._add = Batch(database, "friends/invitations")

    async def count(self, sender: str, other: str, table_id: str, now: int) -> int | None:
        """If the sender is at a limit, it gives the time when they no longer are."""
        limits = _HOUR_MS, MOST_AN_HOUR, MOST_TO_ONE_AN_HOUR
        place = keys.partition_of(sender), f"invited:{sender}"
        room_at: int | None = await self._count.submit(*place, other, table_id, now, *limits)
        return room_at

    async def add(self, player_id: str, table_id: str, now: int) -> None:
        place = keys.partition_of(player_id), f"invitations:{player_id}"
        await self._add.submit(*place, table_id, now, MOST_LISTED, _KEPT_MS)

    async def tables(self, player_id: str) -> list[str]:
        partition = keys.partition_of(player_id)
        name = keys.key(partition, f"invitations:{player_id}")
        return [t.decode() for t in await self._database.call(partition, "ZRANGE", name, 0, -1)]

    async def erase(self, player_id: str) -> None:
        partition = keys.partition_of(player_id)
        names = (keys.key(partition, f"{name}:{player_id}") for name in ("invitations", "invited"))
        await self._database.call(partition, "DEL", *names)
