"""The erasures that the archive has yet to take. They wait here while it is down."""

from blackbeard_server.store.players.erasures import Erasure
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_QUEUE = "archive:erasures"
_MOST_OF_EACH = 2


class OwedErasures:
    """Each is an erasure and its time."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._add = Batch(database, "archiving/enqueue", flag="allow-oom")
        self._claim = Batch(database, "redis/sweep", flag="allow-oom")

    async def add(self, erasure: Erasure, at: int) -> None:
        partition = keys.partition_of(erasure.player_id)
        await self._add.submit(partition, _QUEUE, _member(erasure, at), at)

    async def claim(self, now: int, until: int) -> list[tuple[Erasure, int]]:
        due: list[bytes] = []
        args = now, until, _MOST_OF_EACH
        await self._claim.poll(_QUEUE, args, lambda _, found: due.extend(found or ()))
        fields = [member.decode().split(":") for member in due]
        return [(Erasure(p, int(first), lobby or None), int(at)) for p, first, lobby, at in fields]

    async def finish(self, erasure: Erasure, at: int) -> None:
        partition = keys.partition_of(erasure.player_id)
        await self._database.call(
            partition, "ZREM", keys.key(partition, _QUEUE), _member(erasure, at)
        )


def _member(erasure: Erasure, at: int) -> str:
    return f"{erasure.player_id}:{erasure.generation}:{erasure.lobby or ''}:{at}"
