"""Any player, and what players have reported of each other."""

from collections.abc import Sequence
from contextlib import suppress

from blackbeard_server.archive.sql import ArchiveAway
from blackbeard_server.http.admin.models import AdminPlayer, AdminReport, AdminReportPage
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.past_games.personal import Personal
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.projection import named_as_of, profile_of
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.reports.reports import MOST, Report, ReportStore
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
        reports = await self._reports.about(player_id, now)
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

    async def reports(self, after: int, most: int) -> AdminReportPage:
        """Release 1.1's `after` was how many to skip."""
        cursor, skip = (after, 0) if after > MOST else (0, after)
        found = (await self._reports.open(self._clock.now(), cursor))[skip:]
        following = str(found[most - 1].cursor) if len(found) > most else None
        return AdminReportPage(reports=await self._with_names(found[:most]), next=following)

    async def _with_names(self, reports: Sequence[Report]) -> list[AdminReport]:
        people = await self._profiles.read_many(p for r in reports for p in (r.reporter, r.player))
        return [
            AdminReport(
                reporter=named_as_of(people[report.reporter], report.at),
                player=named_as_of(people[report.player], report.at),
                table=report.table,
                reason=report.reason,
                at=report.at,
                reported_name=None if people[report.player].erased_at > report.at else report.name,
                stranger=report.stranger,
                closed=report.closed,
            )
            for report in reports
        ]
