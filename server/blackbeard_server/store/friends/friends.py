"""Each player's side of their friendships. It is in their profile, and so lasts as that does."""

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

MOST_FRIENDS = 100
"""Those who have yet to answer count too."""
MOST_ASKING = 50


def entries_in(field: str) -> dict[str, int]:
    """Reads a profile's `friends` or `asking`: when each was put, by id, newest first."""
    pairs = (entry.split(":") for entry in reversed(field.split()))
    return {player_id: int(at) for player_id, at in pairs}


class FriendStore:
    def __init__(self, database: Database) -> None:
        self._adding = Batch(database, "friends/friends")
        self._removing = Batch(database, "friends/friends", flag="allow-oom")

    async def put(self, player_id: str, other: str, now: int) -> bool:
        """False if the player has no room."""
        return bool(await self._adding.submit(*_place(player_id), "put", other, now, MOST_FRIENDS))

    async def ask(self, player_id: str, asker: str, now: int) -> None:
        """A hint, which counts only while the asker's own `friends` agrees."""
        await self._adding.submit(*_place(player_id), "ask", asker, now, MOST_ASKING)

    async def forget(self, player_id: str, other: str) -> None:
        await self._removing.submit(*_place(player_id), "forget", other)


def _place(player_id: str) -> tuple[int, str]:
    return keys.partition_of(player_id), f"profile:{player_id}"
