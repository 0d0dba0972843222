"""Players' reports of each other, for the operator. `lua/reports.lua` describes the keys."""

from collections import defaultdict
from typing import Any, NamedTuple
from zlib import crc32

from msgspec import Struct, json

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Flag, Script

KEPT_MS = 30 * 24 * 3600 * 1000
MOST = 10_000
MOST_ABOUT_ONE = 100
MOST_BY_ONE = 50

_KEYS = [
    keys.key(keys.SHARED, name)
    for name in ("reports", "report_notes", "report_index", "report_origins")
]


def _script(name: str, flag: Flag | None = "allow-oom") -> Script:
    return Script("reports/reports", f"reports/{name}", flag=flag, constants={"KEPT": KEPT_MS})


_ADD, _CLOSE, _ERASE, _TIDY = _script("add", None), *map(_script, ("close", "erase", "tidy"))


class Report(NamedTuple):
    reporter: str
    player: str
    table: str
    reason: str
    at: int
    name: str | None = None
    """The player's, as it was then. None once they are erased, or if release 1.1 took it."""
    stranger: bool = False
    """The reporter never sat at that table."""
    closed: bool = False

    @property
    def member(self) -> str:
        return " ".join(self[:4])

    @property
    def cursor(self) -> int:
        """Higher for a newer one. Only release 1.1 gave two reports the same time."""
        return self.at * 1000 + crc32(self.member.encode()) % 1000


class Reported(NamedTuple):
    """A player who has open reports."""

    player: str
    reports: list[Report]
    """Newest first."""

    @property
    def reporters(self) -> int:
        return len({report.reporter for report in self.reports})


class _Note(Struct):
    name: str | None = None
    stranger: bool = False
    closed: bool = False


class ReportStore:
    """Only the operator's methods read them all. What a player causes does not."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, report: Report, origin: str | None = None) -> int | None:
        """Gives the time under which it is kept, or None if it gave way. A repeat adds nothing.

        Where there are too many, the `origin` that sent most loses one: by default, its reporter.
        """
        note = {"name": report.name, "stranger": report.stranger}
        kept_at, oldest = await self._database.run(
            *(keys.SHARED, _ADD, [*_KEYS, _own(report.reporter)], report.at, report.member),
            json.encode(note | {"origin": origin or report.reporter}),
            *(MOST, MOST_ABOUT_ONE, MOST_BY_ONE),
        )
        if oldest is not None:
            message = f"You have made {MOST_BY_ONE} reports in 30 days, which is the limit."
            wait = int(oldest) + KEPT_MS - report.at
            raise Refusal("rate_limited", message, retry_after_ms=wait, reason="too_many_reports")
        return kept_at and int(kept_at)

    async def newest(self, now: int) -> list[Report]:
        """All of them, open or closed."""
        reports = await self._read(_KEYS[0], now)
        flat = await self._database.call(keys.SHARED, "HGETALL", _KEYS[1])
        notes = dict(zip(flat[::2], flat[1::2], strict=True))
        found = []
        for report in reports:
            note = json.decode(notes.get(report.member.encode(), b"{}"), type=_Note)
            found.append(
                report._replace(name=note.name, stranger=note.stranger, closed=note.closed)
            )
        return sorted(found, key=lambda report: -report.cursor)

    async def open(self, now: int, after: int = 0) -> list[Report]:
        """Newest first, from the one that follows the `cursor` `after`."""
        reports = [report for report in await self.newest(now) if not report.closed]
        return [report for report in reports if not after or report.cursor < after]

    async def about(self, player_id: str, now: int) -> list[Report]:
        """Open or closed, newest first."""
        return [report for report in await self.newest(now) if report.player == player_id]

    async def by_player(self, now: int) -> list[Reported]:
        """The open ones. Whoever has the most reporters comes first, and then the newest."""
        groups = defaultdict(list)
        for report in await self.open(now):
            groups[report.player].append(report)
        return sorted(map(Reported._make, groups.items()), key=lambda each: -each.reporters)

    async def close(self, player_id: str, now: int) -> None:
        members = [report.member for report in await self.about(player_id, now)]
        await self._database.run(keys.SHARED, _CLOSE, _KEYS, now, *members)

    async def made_by(self, player_id: str, now: int) -> list[Report]:
        return await self._read(_own(player_id), now)

    async def erase(self, player_id: str) -> None:
        """The reports by that player, and about them, stay without their name."""
        await self._database.run(keys.SHARED, _ERASE, [*_KEYS, _own(player_id)], 0, player_id)

    async def tidy(self, now: int) -> None:
        await self._database.run(keys.SHARED, _TIDY, _KEYS, now)

    async def _read(self, name: str, now: int) -> list[Report]:
        newest = "+inf", f"({now - KEPT_MS}", "BYSCORE", "REV", "WITHSCORES"
        flat: list[Any] = await self._database.call(keys.SHARED, "ZRANGE", name, *newest)
        found = []
        for member, at in zip(flat[::2], flat[1::2], strict=True):
            reporter, player, table, reason = member.decode().split(" ")
            found.append(Report(reporter, player, table, reason, int(at)))
        return found


def _own(player_id: str) -> str:
    return keys.key(keys.SHARED, f"reports:{player_id}")
