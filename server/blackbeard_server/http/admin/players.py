"""Any player, and what players have reported of each other."""

from collections.abc import Sequence
from contextlib import suppress

from blackbeard_server.archive.sql import ArchiveAway
from blackbeard_server.http.admin.models import AdminPlayer, AdminReport, AdminReportPage
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.past_games.personal import Personal
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.projection import named, profile_of
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.players.reports import Report, ReportStore
from blackbeard_server.support.clock import Clock

_NEWEST = 50


class AllPlayers:
    def __init__(
        self,
        profiles: Profiles,
        own_tables: OwnTables,
        reports: ReportStore,
        lobbies: Lobbies,
        personal: Personal,
        clock: Clock,
    ) -> None:
        self._profiles = profiles
        self._own_tables = own_tables
        self._reports = reports
        self._lobbies = lobbies
        self._personal = personal
        self._clock = clock

    async def read(self, player_id: str) -> AdminPlayer:
        now = self._clock.now()
        tables = await self._own_tables.page(player_id, None, "", _NEWEST)
        reports = [r for r in await self._reports.newest(now) if r.player == player_id]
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
            reports=await self._with_names(reports[:_NEWEST]),
        )

    async def reports(self, skip: int, most: int) -> AdminReportPage:
        found = await self._reports.newest(self._clock.now(), skip, most + 1)
        following = str(skip + most) if len(found) > most else None
        return AdminReportPage(reports=await self._with_names(found[:most]), next=following)

    async def _with_names(self, reports: Sequence[Report]) -> list[AdminReport]:
        people = await self._profiles.read_many(p for r in reports for p in (r.reporter, r.player))
        return [
            AdminReport(
                reporter=named(people[report.reporter]),
                player=named(people[report.player]),
                table=report.table,
                reason=report.reason,
                at=report.at,
            )
            for report in reports
        ]
