"""The erasures that have yet to be completed. `Profiles.erase` queues each."""

from typing import NamedTuple

from blackbeard_server.store.players.profiles import ERASURES
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_MOST_CLAIMED = 100


class Erasure(NamedTuple):
    player_id: str
    generation: int
    """The first that it spares: a lobby's user may come back, under the same id."""
    lobby: str | None


class ErasureQueue:
    def __init__(self, database: Database) -> None:
        self._claim = Batch(database, "redis/sweep", flag="allow-oom")
        self._since = Batch(database, "redis/since", flag="no-writes")
        self._queue = Batch(database, "players/erasure_due", flag="allow-oom")

    async def claim(self, now: int, until: int) -> list[Erasure]:
        """Those that are due. They are due again at `until`, so a crash loses none."""
        due: list[bytes] = []
        args = now, until, _MOST_CLAIMED
        await self._claim.poll(ERASURES, args, lambda _, found: due.extend(found or ()))
        return list(map(_read, due))

    async def all(self) -> set[Erasure]:
        queued: list[bytes] = []
        await self._since.poll(ERASURES, (0,), lambda _, found: queued.extend(found or ()))
        return set(map(_read, queued))

    async def hold(self, erasure: Erasure, until: int) -> None:
        await self._set_due(erasure, until)

    async def repeat(self, erasure: Erasure) -> None:
        """From the start, even if it is just being finished."""
        await self._set_due(erasure, 0)

    async def finish(self, erasure: Erasure) -> None:
        await self._set_due(erasure, False)

    async def _set_due(self, erasure: Erasure, due: int) -> None:
        member = f"{erasure.player_id}:{erasure.generation}:{erasure.lobby or ''}"
        await self._queue.submit(keys.partition_of(erasure.player_id), ERASURES, due, member)


def _read(member: bytes) -> Erasure:
    player, first, lobby = member.decode().split(":")
    return Erasure(player, int(first), lobby or None)
