"""Guests cost nothing to make, and a profile is kept for a year."""

from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script
from blackbeard_server.support.quota import Quota

_REFUSED_WHEN_FULL = Script()


class Newcomers:
    def __init__(self, database: Database, quota: Quota) -> None:
        self._database = database
        self._quota = quota

    async def admit(self, profile: Profile, source: str | None) -> None:
        """Comes before a change that may store the first thing of a guest.

        A full Redis lets players sign out and be erased, which for such a guest would add a key.
        """
        if profile.name is not None or profile.generation or profile.banned_until:
            return
        self._quota.take(None, source)
        partition = keys.partition_of(profile.id)
        await self._database.run(partition, _REFUSED_WHEN_FULL, [keys.prefix(partition)])
