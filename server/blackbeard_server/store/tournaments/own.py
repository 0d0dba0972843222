"""The tournaments that each player has entered or made. It is a hint, written before they do."""

from collections.abc import Sequence
from typing import NamedTuple

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_KEPT = 100
"""Of those that are over."""
_TTL_MS = 2 * 365 * 24 * 3_600_000
"""Longer than any tournament can take to start and end."""


class Listed(NamedTuple):
    added_at: int
    tournament: str
    over: bool
    """False may be out of date."""

    @property
    def cursor(self) -> str:
        return f"{self.added_at:013}-{self.tournament}"


class OwnTournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._change = Batch(database, "tournaments/own")

    async def add(self, player_id: str, id: str, now: int, most: int, over: Sequence[str]) -> bool:
        """False if `most` others are not known to be over, even with those in `over`."""
        place = keys.partition_of(player_id), f"entered:{player_id}"
        return bool(await self._change.submit(*place, now, _TTL_MS, over, _KEPT, id, most))

    async def read(self, player_id: str) -> list[Listed]:
        """Newest first."""
        partition, key = _key(player_id)
        flat = await self._database.call(partition, "ZRANGE", key, 0, -1, "WITHSCORES")
        pairs = zip(flat[::2], (int(float(score)) for score in flat[1::2]), strict=True)
        return sorted((Listed(abs(at), id.decode(), at > 0) for id, at in pairs), reverse=True)

    async def drop(self, player_id: str, id: str) -> None:
        partition, key = _key(player_id)
        await self._database.call(partition, "ZREM", key, id)


def _key(player_id: str) -> tuple[int, str]:
    partition = keys.partition_of(player_id)
    return partition, keys.key(partition, f"entered:{player_id}")
