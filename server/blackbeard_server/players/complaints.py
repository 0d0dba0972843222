"""What one player can do about another: block them, or report them. Neither tells the other."""

import hmac
import re
from collections.abc import Awaitable, Callable, Sequence

from blackbeard_protocol import players as wire
from blackbeard_protocol import view
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.accounts import Accounts, accepted
from blackbeard_server.players.projection import named, named_as_of
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.store.reports.reports import Report, ReportStore
from blackbeard_server.support.addresses import if_public
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets
from blackbeard_server.table.state import Player

MOST_BLOCKS = 100
REPORTS_AN_HOUR = 60
"""From one address, on each node."""

PERSON = re.compile("g_[0-9a-f]{20}|u_[0-9a-f]{24}")


class Blocks:
    def __init__(self, accounts: Accounts, profiles: Profiles, clock: Clock) -> None:
        self._accounts = accounts
        self._profiles = profiles
        self._clock = clock

    async def add(self, player: Player, other: str) -> None:
        check_other(player, other)
        own = await self._accounts.enrol(player)
        if len(own.blocks) >= MOST_BLOCKS and other not in own.blocks:
            await self._make_room(player, own)
        profile = await self._profiles.block(player, self._clock.now(), other, MOST_BLOCKS)
        if other not in accepted(profile).blocks:
            message = f"You have blocked {MOST_BLOCKS} players, which is the limit. Unblock one."
            raise Refusal("forbidden", message, reason="too_many_blocks")

    async def remove(self, player: Player, other: str) -> None:
        check_other(player, other)
        accepted(await self._profiles.unblock(player, self._clock.now(), other))

    async def of(self, profile: Profile) -> list[view.Player]:
        blocked = await self._profiles.read_many(profile.blocks)
        return [named(blocked[other]) for other in sorted(blocked)]

    async def _make_room(self, player: Player, own: Profile) -> None:
        """Ends one block of an erased player: a guest's first, as a lobby's user may come back."""
        blocked = await self._profiles.read_many(own.blocks)
        if gone := [other.id for other in blocked.values() if other.erased and other.name is None]:
            await self.remove(player, min(gone))


class Reports:
    def __init__(
        self,
        accounts: Accounts,
        store: ReportStore,
        profiles: Profiles,
        histories: Histories,
        tables: LiveTables,
        secrets: Callable[[], Sequence[bytes]],
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._store = store
        self._profiles = profiles
        self._histories = histories
        self._tables = tables
        self._secrets = secrets
        self._clock = clock
        self._rates = Buckets(REPORTS_AN_HOUR / 3600, REPORTS_AN_HOUR, clock)
        self.listeners: list[Callable[[Report, Profile], Awaitable[None]]] = []
        """Each is given a report that is kept, and whom it is about; and again on a repeat."""

    async def add(self, player: Player, asked: wire.ReportRequest, source: str | None) -> None:
        check_other(player, asked.player)
        sitters = await self._sitters(asked.table, player.id)
        if asked.player not in sitters:
            message = f"`player`: they have not sat at the table {quoted(asked.table)}."
            raise Refusal("invalid_request", message, "player")
        if source and (wait := self._rates.take(source)):
            message = f"Your address may make {REPORTS_AN_HOUR} reports an hour."
            raise Refusal("rate_limited", message, retry_after_ms=wait, reason="too_many_reports")
        await self._accounts.enrol(player)
        other = await self._profiles.read(asked.player)
        # The reporter saw the seat's name, which a later `hello` does not change.
        name = other.name and (sitters[other.id] or other.name)
        about = player.id, other.id, asked.table, asked.reason
        report = Report(*about, self._clock.now(), name, stranger=player.id not in sitters)
        if kept_at := await self._store.add(report, self._origin_of(source)):
            for listener in self.listeners:
                await listener(report._replace(at=kept_at), other)

    async def tidy(self) -> None:
        await self._store.tidy(self._clock.now())

    async def made_by(self, player_id: str) -> list[wire.Report]:
        reports = await self._store.made_by(player_id, self._clock.now())
        about = await self._profiles.read_many(report.player for report in reports)
        return [
            wire.Report(
                player=named_as_of(about[r.player], r.at), table=r.table, reason=r.reason, at=r.at
            )
            for r in reports
        ]

    def _origin_of(self, source: str | None) -> str | None:
        address = if_public(source)
        digest = hmac.digest(self._secrets()[0], f"report:{address}".encode(), "sha256")
        return digest[:8].hex() if address else None

    async def _sitters(self, table_id: str, reporter: str) -> dict[str, str | None]:
        """The people who have sat there, each with their seat's name if they still have one."""
        sitters: dict[str, str | None] = {}
        [table] = await self._tables.read_many([table_id])
        if table is None or table.status == "ended":
            for game in await self._histories.page(reporter, self._clock.now()):
                if game.table == table_id:
                    sitters |= dict.fromkeys(filter(None, [reporter, *game.people]))
        if table:
            sitters |= dict.fromkeys(table.listed_for)
            sitters |= {seat.player.id: seat.player.name for seat in table.seats if seat.player}
        return sitters


def check_other(player: Player, other: str) -> None:
    if other == player.id:
        raise Refusal("invalid_request", "`player`: that is you.", "player")
    if not PERSON.fullmatch(other):
        message = f"`player`: {quoted(other)} is not the id of a person."
        raise Refusal("invalid_request", message, "player")
