"""An identity is a player's if its entry names them, and their profile names it in turn.

The two are in different partitions. The profile is written first, so an entry whose profile does
not name it is one that has ended, and may be replaced. A profile's links count only in the
generation that made them, so whatever voids its tokens ends them too, on a node of any release.
"""

import random
import secrets
from typing import NamedTuple

from blackbeard_server.store.players.profiles import profile_keys, profile_script
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database
from blackbeard_server.table.state import Player

_IDENTITIES = "identities"
_SAMPLE = 100


class Entry(NamedTuple):
    digest: str
    stored: str
    """The player's id and a random mark, which tells a link from an earlier one of theirs."""

    @property
    def player_id(self) -> str:
        return self.stored.partition(" ")[0]


class Identities:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._link = profile_script(database, "sign_in/link", flag=None)
        self._unlink = profile_script(database, "sign_in/unlink")
        self._point = Batch(database, "sign_in/point", flag="allow-oom")

    async def find(self, digest: str) -> Entry | None:
        partition = keys.partition_of(digest)
        name = keys.key(partition, _IDENTITIES)
        stored = await self._database.call(partition, "HGET", name, digest)
        return Entry(digest, stored.decode()) if stored else None

    async def sample(self) -> list[Entry]:
        partition = random.randrange(keys.PARTITIONS)
        name = keys.key(partition, _IDENTITIES)
        flat = await self._database.call(partition, "HRANDFIELD", name, _SAMPLE, "WITHVALUES")
        return [Entry(d.decode(), s.decode()) for d, s in zip(flat[::2], flat[1::2], strict=True)]

    async def point(self, digest: str, before: Entry | None, player_id: str) -> bool:
        """False if the entry is no longer as it was `before`."""
        return await self._swap(digest, before, f"{player_id} {secrets.token_hex(4)}")

    async def remove(self, entry: Entry) -> None:
        await self._swap(entry.digest, entry, False)

    async def link(self, player: Player, now: int, provider: str, digest: str) -> None:
        """It does nothing if their token is void, or they have another for that provider."""
        place = profile_keys(player.id)
        await self._link.submit(*place, player.id, now, player.generation, provider, digest)

    async def unlink(self, player_id: str, now: int, digest: str, only_void: bool = False) -> None:
        await self._unlink.submit(*profile_keys(player_id), player_id, now, digest, only_void)

    async def discard(self, guest_id: str) -> None:
        """Deletes the profile of a new guest of whom nobody was told."""
        partition, names = profile_keys(guest_id)
        await self._database.call(partition, "DEL", keys.key(partition, names[0]))

    async def _swap(self, digest: str, before: Entry | None, after: str | bool) -> bool:
        place, expected = (keys.partition_of(digest), _IDENTITIES), before and before.stored
        return bool(await self._point.submit(*place, digest, expected or False, after))
