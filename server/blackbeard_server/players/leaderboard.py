"""The leaderboards: one for guests, and one for each lobby's users."""

import asyncio
from collections.abc import Container, Iterable

from blackbeard_protocol.lobby import LobbyLeaderboard, LobbyStanding, RankedUser
from blackbeard_protocol.players import Leaderboard
from blackbeard_server.players.projection import named, rating_of
from blackbeard_server.store.players.histories import MOST_GAMES, Histories, PastGame
from blackbeard_server.store.players.indexes import PlayerIndexes
from blackbeard_server.store.players.profiles import RANKED_MS, Profile, Profiles
from blackbeard_server.store.players.voids import VoidedGames
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.rating import PROVISIONAL_GAMES

_MOST_READS = 3


def newest_rated(games: Iterable[PastGame], voided: Container[tuple[str, int]]) -> int | None:
    """When the newest rated game of a history ended, of those that still count."""
    rated = (game for game in games if game.rating_change is not None)
    return next((g.ended_at for g in rated if (g.table, g.created_at) not in voided), None)


class Leaderboards:
    """A read that meets expired or lapsed players removes them and begins again, as they would
    leave gaps in the ranks."""

    def __init__(
        self,
        indexes: PlayerIndexes,
        profiles: Profiles,
        histories: Histories,
        voided: VoidedGames,
        clock: Clock,
    ) -> None:
        self._indexes = indexes
        self._profiles = profiles
        self._histories = histories
        self._voided = voided
        self._clock = clock

    async def page(self, lobby: str | None, after: str, most: int) -> Leaderboard:
        page = await self.lobby_page(lobby, after, most)
        return Leaderboard.model_validate(page.model_dump())

    async def around(self, profile: Profile, most: int) -> Leaderboard:
        after = await self._indexes.cursor_above(profile, most // 2)
        return await self.page(profile.lobby, after, most)

    async def lobby_page(self, lobby: str | None, after: str, most: int) -> LobbyLeaderboard:
        """With outside ids, so it is for the lobby alone."""
        for _ in range(_MOST_READS):
            lines, lapsed = await self._indexes.ranked(lobby, after, most + 1, self._clock.now())
            profiles = await self._profiles.read_many(line.player_id for line in lines[:most])
            expired = [line for line in lines[:most] if not profiles[line.player_id].rated_games]
            doubtful = {*lapsed, *self._doubtful(profiles.values())}
            if not (expired or doubtful):
                break
            await asyncio.gather(*(self._indexes.unrank_expired(lobby, line) for line in expired))
            await self._review(doubtful)
        standings = []
        for line in lines[:most]:
            profile = profiles[line.player_id]
            if rating := rating_of(profile):
                # A game may have ended since the line was read, and the page must stay in order.
                rating = rating.model_copy(update={"value": line.rating})
                player = RankedUser(**dict(named(profile)), external_id=profile.external_id)
                standings.append(LobbyStanding(rank=line.rank, player=player, rating=rating))
        following = lines[most - 1].cursor if len(lines) > most else None
        return LobbyLeaderboard(players=standings, next=following)

    async def rank_of(self, profile: Profile) -> int | None:
        if profile.rated_games < PROVISIONAL_GAMES:
            return None
        for _ in range(_MOST_READS):
            lines, lapsed = await self._indexes.own_line(profile, self._clock.now())
            doubtful = {*lapsed, *self._doubtful([profile] if lines else [])}
            if not doubtful:
                break
            await self._review(doubtful)
            profile = await self._profiles.read(profile.id)
        return lines[0].rank if lines else None

    async def export(self, profile: Profile) -> dict[str, int | None]:
        return {"rank": await self.rank_of(profile)}

    async def tidy(self) -> None:
        """Finds the lapsed whom no read meets, such as those whom release 1.1 ranked."""
        found = await self._profiles.read_many(await self._indexes.maybe_lapsed(self._clock.now()))
        await self._review(self._doubtful(found.values()))

    def _doubtful(self, profiles: Iterable[Profile]) -> list[str]:
        since = self._clock.now() - RANKED_MS
        return [profile.id for profile in profiles if (profile.rated_at or 0) <= since]

    async def _review(self, player_ids: Iterable[str]) -> None:
        """By their histories, which also have the games that release 1.1 counted."""
        now = self._clock.now()

        async def review(player_id: str) -> None:
            games = await self._histories.page(player_id, now)
            rated_at = newest_rated(games, await self._voided.of(player_id))
            known = (await self._profiles.read(player_id)).rated_at is not None
            if len(games) == MOST_GAMES and not (rated_at or known):
                rated_at = games[-1].ended_at  # It may only just have been pushed out.
            await self._indexes.lapse(player_id, now, rated_at or 0)

        await asyncio.gather(*map(review, player_ids))
