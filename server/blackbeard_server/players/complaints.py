"""What one player can do about another: block them, or report them. Neither tells the other."""

import re

from blackbeard_protocol import players as wire
from blackbeard_protocol import view
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.accounts import Accounts, accepted
from blackbeard_server.players.projection import named
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.store.players.reports import MOST_BY_ONE, Report, ReportStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player

MOST_BLOCKS = 100

PERSON = re.compile("g_[0-9a-f]{20}|u_[0-9a-f]{24}")


class Blocks:
    def __init__(self, accounts: Accounts, profiles: Profiles, clock: Clock) -> None:
        self._accounts = accounts
        self._profiles = profiles
        self._clock = clock

    async def add(self, player: Player, other: str) -> None:
        check_other(player, other)
        await self._accounts.enrol(player)
        profile = await self._profiles.block(player, self._clock.now(), other, MOST_BLOCKS)
        if other not in accepted(profile).blocks:
            message = f"You have blocked {MOST_BLOCKS} players, which is the limit. Unblock one."
            raise Refusal("forbidden", message)

    async def remove(self, player: Player, other: str) -> None:
        check_other(player, other)
        accepted(await self._profiles.unblock(player, self._clock.now(), other))

    async def of(self, profile: Profile) -> list[view.Player]:
        blocked = await self._profiles.read_many(profile.blocks)
        return [named(blocked[other]) for other in sorted(blocked)]


class Reports:
    def __init__(
        self,
        accounts: Accounts,
        store: ReportStore,
        profiles: Profiles,
        histories: Histories,
        tables: LiveTables,
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._store = store
        self._profiles = profiles
        self._histories = histories
        self._tables = tables
        self._clock = clock

    async def add(self, player: Player, asked: wire.ReportRequest) -> None:
        check_other(player, asked.player)
        if not await self._sat_at(asked.player, asked.table, player.id):
            message = f"`player`: they have not sat at the table {quoted(asked.table)}."
            raise Refusal("invalid_request", message, "player")
        await self._accounts.enrol(player)
        now = self._clock.now()
        report = Report(player.id, asked.player, asked.table, asked.reason, now)
        if room_at := await self._store.add(report):
            message = f"You have made {MOST_BY_ONE} reports in 30 days, which is the limit."
            raise Refusal("rate_limited", message, retry_after_ms=room_at - now)

    async def made_by(self, player_id: str) -> list[wire.Report]:
        reports = await self._store.made_by(player_id, self._clock.now())
        about = await self._profiles.read_many(report.player for report in reports)
        return [
            wire.Report(player=named(about[r.player]), table=r.table, reason=r.reason, at=r.at)
            for r in reports
        ]

    async def _sat_at(self, other: str, table_id: str, reporter: str) -> bool:
        [table] = await self._tables.read_many([table_id])
        if table and (table.seat_of(other) is not None or other in table.listed_for):
            return True
        games = await self._histories.page(reporter, self._clock.now())
        return any(game.table == table_id and other in game.people for game in games)


def check_other(player: Player, other: str) -> None:
    if other == player.id:
        raise Refusal("invalid_request", "`player`: that is you.", "player")
    if not PERSON.fullmatch(other):
        message = f"`player`: {quoted(other)} is not the id of a person."
        raise Refusal("invalid_request", message, "player")
