"""The archive's part in a player's export and erasure, and whom they sat with."""

from contextlib import suppress
from typing import Any

from blackbeard_protocol.archive import Companion
from blackbeard_protocol.lobby import LobbyPlayer
from blackbeard_protocol.players import OwnSeason
from blackbeard_server.archive.archive import Archive
from blackbeard_server.archive.people import People
from blackbeard_server.archive.pruning import DAY
from blackbeard_server.archive.seasons import Seasons
from blackbeard_server.archive.sql import ArchiveAway
from blackbeard_server.context import Context
from blackbeard_server.past_games.intake import CLAIM_MS
from blackbeard_server.players.projection import named
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.archiving.erasures import OwedErasures
from blackbeard_server.store.players.erasures import Erasure
from blackbeard_server.store.players.profiles import Profile

_COMPANION_DAYS = 90
_MOST_COMPANIONS = 20


def shown_to(lobby_id: str | None, profile: Profile) -> LobbyPlayer:
    """To that lobby, or else to the operator."""
    external_id = profile.external_id if lobby_id in (None, profile.lobby) else None
    return LobbyPlayer(**dict(named(profile)), external_id=external_id)


class Personal:
    def __init__(self, context: Context, archive: Archive, players: PlayerParts) -> None:
        self._clock = context.clock
        self._sql = archive.sql
        self._people = People(archive.sql)
        self._seasons = Seasons(archive.sql)
        self._owed = OwedErasures(context.database)
        self._profiles = players.profiles
        self._voided = players.voided

    async def companions(self, player_id: str, lobby_id: str | None) -> list[Companion] | None:
        if not self._sql.exists:
            return None
        since = self._clock.now() - _COMPANION_DAYS * DAY
        found = await self._people.companions(player_id, since, _MOST_COMPANIONS)
        profiles = await self._profiles.read_many(other for other, _ in found)
        return [Companion(player=shown_to(lobby_id, profiles[p]), games=n) for p, n in found]

    async def export(self, profile: Profile) -> dict[str, Any]:
        if not self._sql.exists:
            return {}
        return {
            "seasons": [
                OwnSeason(**t._asdict()) for t in await self._seasons.of_player(profile.id)
            ],
            "past_names": await self._people.names_of(profile.id),
        }

    async def erase(self, erasure: Erasure) -> None:
        """It succeeds with the archive down too: `erase_owed` then does it later."""
        at = (await self._profiles.read(erasure.player_id)).erased_at
        await self._voided.erase(erasure.player_id, at)
        if not self._sql.exists:
            return
        if not self._sql.is_away:
            with suppress(ArchiveAway):
                await self._people.erase(erasure, at)
                return
        await self._owed.add(erasure, at)

    async def erase_owed(self) -> None:
        await self._sql.check_back()
        now = self._clock.now()
        for erasure, at in await self._owed.claim(now, now + CLAIM_MS):
            await self._people.erase(erasure, at)
            await self._owed.finish(erasure, at)
