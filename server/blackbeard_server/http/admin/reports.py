"""What players have reported of each other."""

from collections import Counter
from collections.abc import Sequence

from blackbeard_server.http.admin.models import (
    AdminReport,
    AdminReported,
    AdminReportedPage,
    AdminReportPage,
)
from blackbeard_server.http.admin.projection import summary_of
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.players.projection import named_as_of
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.store.reports.reports import MOST, Report, Reported, ReportStore
from blackbeard_server.support.clock import Clock


class AllReports:
    def __init__(
        self, store: ReportStore, profiles: Profiles, lobbies: Lobbies, clock: Clock
    ) -> None:
        self._store = store
        self._profiles = profiles
        self._lobbies = lobbies
        self._clock = clock

    async def page(self, after: int, most: int) -> AdminReportPage:
        """Release 1.1's `after` was how many to skip."""
        cursor, skip = (after, 0) if after > MOST else (0, after)
        found = (await self._store.open(self._clock.now(), cursor))[skip:]
        following = str(found[most - 1].cursor) if len(found) > most else None
        return AdminReportPage(reports=await self._with_names(found[:most]), next=following)

    async def about(self, player_id: str, most: int) -> tuple[list[AdminReport], int]:
        """The newest, open or closed, and how many of all are open."""
        reports = await self._store.about(player_id, self._clock.now())
        return await self._with_names(reports[:most]), sum(not each.closed for each in reports)

    async def close(self, player_id: str) -> None:
        await self._store.close(player_id, self._clock.now())

    async def by_player(self, after: str, most: int) -> AdminReportedPage:
        """`after` names the newest report that the first page saw, and the last place given. Only
        reports up to that one decide the order, or a new one could lift a player past the reader.
        """
        now = self._clock.now()
        groups = await self._store.by_player(now)
        newest = max((group.reports[0].cursor for group in groups), default=0)
        seen, *last = map(int, after.split("-")) if after else [newest]
        placed = [(place, group) for group in groups if (place := _place(group, seen))]
        placed = sorted((each for each in placed if not last or each[0] < last), reverse=True)
        page = [group for _, group in placed[:most]]
        profiles = await self._profiles.read_many(group.player for group in page)
        names = await self._lobbies.names()
        return AdminReportedPage(
            players=[_counted(group, profiles[group.player], names, now) for group in page],
            next="-".join(map(str, [seen, *placed[most - 1][0]])) if placed[most:] else None,
            total_players=len(groups),
            total_reports=sum(len(group.reports) for group in groups),
        )

    async def _with_names(self, reports: Sequence[Report]) -> list[AdminReport]:
        people = await self._profiles.read_many(p for r in reports for p in (r.reporter, r.player))
        return [
            AdminReport(
                reporter=named_as_of(people[report.reporter], report.at),
                player=named_as_of(people[report.player], report.at),
                table=report.table,
                reason=report.reason,
                at=report.at,
                reported_name=_reported_name(report, people[report.player]),
                stranger=report.stranger,
                closed=report.closed,
            )
            for report in reports
        ]


def _place(group: Reported, seen: int) -> list[int]:
    """Higher comes first. Empty if all its reports are newer than the cursor `seen`."""
    then = group._replace(reports=[each for each in group.reports if each.cursor <= seen])
    return [then.reporters, then.reports[0].cursor] if then.reports else []


def _counted(group: Reported, profile: Profile, lobbies: dict[str, str], now: int) -> AdminReported:
    names = (_reported_name(report, profile) for report in group.reports)
    return AdminReported(
        **dict(summary_of(profile, lobbies, now)),
        reports=len(group.reports),
        reporters=group.reporters,
        reasons=dict(Counter(report.reason for report in group.reports).most_common()),
        reported_names=list(dict.fromkeys(filter(None, names))),
        reported_at=group.reports[0].at,
    )


def _reported_name(report: Report, profile: Profile) -> str | None:
    return None if profile.erased_at > report.at else report.name
