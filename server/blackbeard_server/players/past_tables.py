"""A player's ended tables: their history in Redis, and beyond that the archive."""

from msgspec.structs import replace

from blackbeard_server.archive.archive import Archive
from blackbeard_server.archive.games import Archived
from blackbeard_server.archive.sql import ArchiveAway
from blackbeard_server.players.results import past_game_of
from blackbeard_server.store.players.histories import (
    KEPT_MS,
    MOST_GAMES,
    Histories,
    PastGame,
    cursor_of,
)
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.players.voids import VoidedGames
from blackbeard_server.support.clock import Clock

_AT_ONCE = 101


class PastTables:
    def __init__(
        self,
        histories: Histories,
        voided: VoidedGames,
        profiles: Profiles,
        archive: Archive,
        clock: Clock,
    ) -> None:
        self._histories = histories
        self._voided = voided
        self._profiles = profiles
        self._archive = archive
        self._clock = clock

    async def page(
        self, player_id: str, after: str, most: int, thorough: bool = False
    ) -> tuple[list[PastGame], str | None]:
        """Newest first. If the archive is away, it stops at the cursor that it also gives.

        From that cursor on, or if `thorough`, it raises `ArchiveAway`. Unless `thorough`, it asks
        the archive only if this profile's history can have let a game go.
        """
        now = self._clock.now()
        games = await self._histories.page(player_id, now, after, most)
        if games and (voided := await self._voided.of(player_id)):
            games = [replace(g, voided=(g.table, g.created_at) in voided) for g in games]
        if len(games) == most or not self._archive.exists:
            return games, None
        listed = await self._histories.page(player_id, now) if after else games
        floor = cursor_of(now - KEPT_MS + 1, "0")
        if full := len(listed) == MOST_GAMES:
            floor = cursor_of(listed[-1].ended_at, listed[-1].table)
        profile = await self._profiles.read(player_id)
        if not (thorough or full or (profile.created_at or now) <= now - KEPT_MS):
            return games, None
        before, older = min(after or floor, floor), list[PastGame]()
        try:
            while room := min(most - len(games) - len(older), _AT_ONCE):
                time, _, table_id = before.partition("-")
                found = await self._archive.games.of_player(player_id, (int(time), table_id), room)
                older += [_as_past(game, player_id) for game in found]
                if len(found) < room:
                    break
                before = cursor_of(older[-1].ended_at, older[-1].table)
        except ArchiveAway:
            if thorough or (after and after <= floor):
                raise
            return games, floor
        return games + [game for game in older if game.ended_at >= profile.erased_at], None


def _as_past(game: Archived, player_id: str) -> PastGame:
    seat = game.table.require_seat(player_id)
    past = past_game_of(game.table, seat)
    return replace(past, rating_change=game.rating_changes[seat], voided=game.table.voided)
