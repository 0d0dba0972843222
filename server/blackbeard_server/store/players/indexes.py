"""The two ways to find a profile without its id: by rating, and by recovery code.

Each partition indexes its own profiles, so one script changes both, and they never disagree
until a profile expires.
"""

import asyncio
import random
from typing import Any, NamedTuple

from blackbeard_server.store.players.profiles import (
    LEADERBOARD,
    RANKED_MS,
    RATED,
    RECOVERY_CODES,
    TOP,
    Profile,
    profile_keys,
    profile_script,
)
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

_SAMPLE = 100
_FEW = 6
_EVERY = range(keys.PARTITIONS)


class Ranked(NamedTuple):
    rank: int
    player_id: str
    rating: int
    cursor: str


class Lines(NamedTuple):
    lines: list[Ranked]
    lapsed: list[str]
    """Players whose time on a leaderboard is up. The ranks may still count them."""


class PlayerIndexes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._page = Batch(database, "players/leaderboard", flag="no-writes")
        self._above = Batch(database, "players/leaderboard_above", flag="no-writes")
        self._lapse = profile_script(database, "profile_lapse")
        self._forget = profile_script(database, "profile_forget")

    async def ranked(self, lobby: str | None, after: str, most: int, now: int) -> Lines:
        """The next lines of a lobby's leaderboard, or else of the guests'."""
        board, tier = f"{lobby or ''}:", after.partition(":")[0]
        # A page is spread over all partitions, so a few lines from each are nearly always enough.
        for each in _FEW + 2 * most // keys.PARTITIONS, most:
            parts = await self._parts(board, after, each, now)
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
        return Lines(lines, _lapsed_in(parts))

    async def own_line(self, profile: Profile, now: int) -> Lines:
        """It has no line if they are off their leaderboard."""
        board, cursor = f"{profile.lobby or ''}:", _cursor_of(profile)
        if not await self._is_listed(profile):
            return Lines([], [])
        parts = await self._parts(board, cursor, 0, now)
        line = Ranked(1 + sum(part[0] for part in parts), profile.id, profile.rating, cursor)
        return Lines([line], _lapsed_in(parts))

    async def cursor_above(self, profile: Profile, lines: int) -> str:
        """For a page with that many lines before the player's; the first, if they have none."""
        if not await self._is_listed(profile):
            return ""
        board = f"{profile.lobby or ''}:"
        asked = LEADERBOARD, board, board + _cursor_of(profile), lines + 1
        parts = await asyncio.gather(*(self._above.submit(p, *asked) for p in _EVERY))
        above: list[bytes] = sorted((entry for part in parts for entry in part), reverse=True)
        return above[lines].decode().removeprefix(board) if len(above) > lines else ""

    async def lapse(self, player_id: str, now: int, rated_at: int) -> None:
        """Unranks the player, unless their newest rated game is recent after all."""
        await self._lapse.submit(*profile_keys(player_id, RATED), player_id, now, rated_at)

    async def maybe_lapsed(self, now: int) -> set[str]:
        """Some players of one partition: those who are due, and others at random."""
        partition = random.randrange(keys.PARTITIONS)
        due = "-inf", now - RANKED_MS, "BYSCORE", "LIMIT", 0, _SAMPLE
        found = await self._call(partition, "ZRANGE", RATED, *due)
        found += await self._call(partition, "ZRANDMEMBER", LEADERBOARD, _SAMPLE)
        return {entry.decode().rpartition(":")[2] for entry in found}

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

    async def _is_listed(self, profile: Profile) -> bool:
        entry = f"{profile.lobby or ''}:{_cursor_of(profile)}"
        partition = keys.partition_of(profile.id)
        return await self._call(partition, "ZSCORE", LEADERBOARD, entry) is not None

    async def _parts(self, board: str, after: str, most: int, now: int) -> list[Any]:
        asked = board, board + after.partition(":")[0], board + after, most, now - RANKED_MS
        names = LEADERBOARD, RATED
        return await asyncio.gather(*(self._page.submit(p, names, *asked) for p in _EVERY))

    async def _check(self, player_id: str, entry: str = "", digest: str = "") -> None:
        place = profile_keys(player_id, RECOVERY_CODES)
        await self._forget.submit(*place, player_id, entry or False, digest or False)

    async def _call(self, partition: int, command: str, name: str, *args: object) -> Any:
        return await self._database.call(partition, command, keys.key(partition, name), *args)


def _cursor_of(profile: Profile) -> str:
    return f"{TOP - profile.rating:05}:{profile.id}"


def _lapsed_in(parts: list[Any]) -> list[str]:
    return [player_id.decode() for part in parts for player_id in part[3]]
