"""The two ways to find a profile without its id: by rating, and by recovery code.

Each partition indexes its own profiles, so one script changes both, and they never disagree
until a profile expires.
"""

import asyncio
import random
from typing import Any, NamedTuple

from blackbeard_server.store.players.profiles import (
    LEADERBOARD,
    RECOVERY_CODES,
    TOP,
    profile_keys,
    profile_script,
)
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_SAMPLE = 100
_FEW = 6


class Ranked(NamedTuple):
    rank: int
    player_id: str
    rating: int
    cursor: str


class PlayerIndexes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._page = Batch(database, "players/leaderboard", flag="no-writes")
        self._forget = profile_script(database, "profile_forget")

    async def ranked(self, lobby: str | None, after: str, most: int) -> list[Ranked]:
        """The next lines of a lobby's leaderboard, or else of the guests'."""
        board, tier = f"{lobby or ''}:", after.partition(":")[0]
        # A page is spread over all partitions, so a few lines from each are nearly always enough.
        for each in _FEW + 2 * most // keys.PARTITIONS, most:
            asked = LEADERBOARD, board, board + tier, board + after, each
            parts = await asyncio.gather(
                *(self._page.submit(partition, *asked) for partition in range(keys.PARTITIONS))
            )
            entries = sorted(entry for part in parts for entry in part[2])[:most]
            if not any(len(part[2]) == each and part[2][-1] <= entries[-1] for part in parts):
                break
        rank, passed = 1 + sum(part[0] for part in parts), sum(part[1] for part in parts)
        lines = []
        for place, entry in enumerate(entries, passed + 1):
            cursor = entry.decode().removeprefix(board)
            own_tier, _, player_id = cursor.partition(":")
            if own_tier != tier:
                rank, tier = place, own_tier
            lines.append(Ranked(rank, player_id, TOP - int(tier), cursor))
        return lines

    async def with_recovery(self, digest: str) -> str | None:
        """A code's digest is in its player's partition, because codes are drawn until it is."""
        found = await self._call(keys.partition_of(digest), "HGET", RECOVERY_CODES, digest)
        return found.decode() if found else None

    async def unrank_expired(self, lobby: str | None, line: Ranked) -> None:
        await self._check(line.player_id, entry=f"{lobby or ''}:{line.cursor}")

    async def tidy(self) -> None:
        """Checks some entries at random, as Redis expires a profile and leaves them behind."""
        partition = random.randrange(keys.PARTITIONS)
        entries = await self._call(partition, "ZRANDMEMBER", LEADERBOARD, _SAMPLE)
        codes = await self._call(partition, "HRANDFIELD", RECOVERY_CODES, _SAMPLE, "WITHVALUES")
        entries, codes = [e.decode() for e in entries], [text.decode() for text in codes]
        await asyncio.gather(
            *(self._check(entry.rpartition(":")[2], entry=entry) for entry in entries),
            *(self._check(p, digest=d) for d, p in zip(codes[::2], codes[1::2], strict=True)),
        )

    async def _check(self, player_id: str, entry: str = "", digest: str = "") -> None:
        place = profile_keys(player_id, RECOVERY_CODES)
        await self._forget.submit(*place, player_id, entry or False, digest or False)

    async def _call(self, partition: int, command: str, name: str, *args: object) -> Any:
        return await self._database.call(partition, command, keys.key(partition, name), *args)
