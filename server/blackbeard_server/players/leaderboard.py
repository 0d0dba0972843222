"""The leaderboards: one for guests, and one for each lobby's users."""

import asyncio

from blackbeard_protocol.players import Leaderboard, Standing
from blackbeard_server.players.projection import named, rating_of
from blackbeard_server.store.players.indexes import PlayerIndexes, Ranked
from blackbeard_server.store.players.profiles import Profiles

_MOST_READS = 3


class Leaderboards:
    def __init__(self, indexes: PlayerIndexes, profiles: Profiles) -> None:
        self._indexes = indexes
        self._profiles = profiles

    async def page(self, lobby: str | None, after: str, most: int) -> Leaderboard:
        """It is read again if it held expired profiles, which would leave gaps in the ranks."""
        for _ in range(_MOST_READS):
            page, expired = await self._read(lobby, after, most)
            if not expired:
                break
            await asyncio.gather(*(self._indexes.unrank_expired(lobby, line) for line in expired))
        return page

    async def _read(
        self, lobby: str | None, after: str, most: int
    ) -> tuple[Leaderboard, list[Ranked]]:
        lines = await self._indexes.ranked(lobby, after, most + 1)
        page, standings, expired = lines[:most], [], []
        profiles = await self._profiles.read_many(line.player_id for line in page)
        for line in page:
            profile = profiles[line.player_id]
            if rating := rating_of(profile):
                # A game may have ended since the line was read, and the page must stay in order.
                rating = rating.model_copy(update={"value": line.rating})
                standings.append(Standing(rank=line.rank, player=named(profile), rating=rating))
            else:
                expired.append(line)
        following = page[-1].cursor if len(lines) > most else None
        return Leaderboard(players=standings, next=following), expired
