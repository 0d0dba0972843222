"""One key for each review, so that every node gives the answer and only one works it out."""

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script

WORKING = b"working"
FAILED = b"failed"

LEASE_MS = 10_000
"""If the node that works on a review is silent for so long, the next request starts it again."""
FAILED_MS = 3000
KEPT_MS = 3_600_000

# A full Redis refuses a claim, and so lets no new review start.
_KEEP = Script("reviews/keep", flag="allow-oom")


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, digest: str) -> bytes | None:
        """Its JSON, `WORKING` or `FAILED`."""
        partition, name = _place(digest)
        found: bytes | None = await self._database.call(partition, "GET", name)
        return found

    async def claim(self, digest: str) -> bool:
        partition, name = _place(digest)
        reply = await self._database.call(partition, "SET", name, WORKING, "NX", "PX", LEASE_MS)
        return reply is not None

    async def renew(self, digest: str) -> None:
        await self._keep(digest, WORKING, LEASE_MS)

    async def fail(self, digest: str) -> None:
        await self._keep(digest, FAILED, FAILED_MS)

    async def save(self, digest: str, review: bytes) -> None:
        await self._keep(digest, review, KEPT_MS)

    async def _keep(self, digest: str, value: bytes, ms: int) -> None:
        partition, name = _place(digest)
        await self._database.run(partition, _KEEP, [name], value, ms)


def _place(digest: str) -> tuple[int, str]:
    partition = keys.partition_of(digest)
    return partition, keys.key(partition, f"review:{digest}")
