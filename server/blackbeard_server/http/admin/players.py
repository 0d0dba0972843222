"""Any player, and those who are banned."""

from contextlib import suppress

from blackbeard_server.archive.sql import ArchiveAway
from blackbeard_server.http.admin.models import AdminBanPage, AdminPlayer
from blackbeard_server.http.admin.projection import summary_of
from blackbeard_server.http.admin.reports import AllReports
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.past_games.personal import Personal
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.projection import profile_of
from blackbeard_server.store.players.bans import Bans
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.support.clock import Clock

_NEWEST = 50


class AllPlayers:
    def __init__(
        self,
        profiles: Profiles,
        own_tables: OwnTables,
        reports: AllReports,
        bans: Bans,
        lobbies: Lobbies,
        personal: Personal,
        clock: Clock,
    ) -> None:
        self._profiles = profiles
        self._own_tables = own_tables
        self._reports = reports
        self._bans = bans
        self._lobbies = lobbies
        self._personal = personal
        self._clock = clock

    async def read(self, player_id: str) -> AdminPlayer:
        now = self._clock.now()
        tables = await self._own_tables.page(player_id, None, "", _NEWEST)
        reports, open_reports = await self._reports.about(player_id, _NEWEST)
        profile = await self._profiles.read(player_id)
        public = profile_of(profile)
        companions = None
        with suppress(ArchiveAway):  # A ban must not fail for it.
            companions = await self._personal.companions(player_id, None)
        return AdminPlayer(
            id=player_id,
            name=profile.name,
            avatar=profile.avatar,
            lobby=(await self._lobbies.names()).get(profile.lobby or ""),
            external_id=profile.external_id,
            erased_at=profile.erased_at or None,
            banned=profile.banned_until > now,
            until=profile.end_of_ban(now),
            stats=public.stats,
            rating=public.rating,
            tables=tables.tables,
            companions=companions,
            reports=reports,
            open_reports=open_reports,
            created_at=profile.created_at,
            stored=profile != Profile(player_id) or bool(tables.tables or reports),
            now=now,
        )

    async def ids_of(self, player_id: str) -> set[str]:
        """A user who adopted a guest is banned under both, or what links them would expire."""
        player = (await self._profiles.read(player_id)).player
        return {player_id, await self._lobbies.derived_id(player)} if player else {player_id}

    async def banned(self, after: str, most: int) -> AdminBanPage:
        now, names = self._clock.now(), await self._lobbies.names()
        found = await self._bans.present(now, after, most + 1)
        return AdminBanPage(
            players=[summary_of(profile, names, now) for profile in found[:most]],
            next=found[most - 1].id if found[most:] else None,
        )
