"""Players' reports of each other, for the operator. They hold ids, and no text of anyone's."""

from typing import Any, NamedTuple

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script

KEPT_MS = 30 * 24 * 3600 * 1000
MOST = 10_000
MOST_BY_ONE = 50

_ALL = keys.key(keys.SHARED, "reports")
_ADD = Script("players/report")


class Report(NamedTuple):
    reporter: str
    player: str
    table: str
    reason: str
    at: int


class ReportStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, report: Report) -> int | None:
        """A repeat does nothing. If the reporter has too many, it gives when they will not."""
        names, member = [_ALL, _own(report.reporter)], " ".join(report[:4])
        limits = KEPT_MS, MOST, MOST_BY_ONE
        oldest = await self._database.run(keys.SHARED, _ADD, names, member, report.at, *limits)
        return None if oldest is None else int(oldest) + KEPT_MS

    async def newest(self, now: int, skip: int = 0, most: int = MOST) -> list[Report]:
        return await self._read(_ALL, now, skip, most)

    async def made_by(self, player_id: str, now: int) -> list[Report]:
        return await self._read(_own(player_id), now, 0, MOST_BY_ONE)

    async def erase(self, player_id: str) -> None:
        """Deletes the reports by that player, and those about them."""
        await self._call("DEL", _own(player_id))
        cursor = b"0"
        while True:
            cursor, flat = await self._call(
                "ZSCAN", _ALL, cursor, "MATCH", f"*{player_id} *", "COUNT", 1000
            )
            for member in flat[::2]:
                await self._call("ZREM", _own(member.decode().partition(" ")[0]), member)
                await self._call("ZREM", _ALL, member)
            if cursor == b"0":
                return

    async def _read(self, name: str, now: int, skip: int, most: int) -> list[Report]:
        flat = await self._call(
            *("ZRANGE", name, "+inf", f"({now - KEPT_MS}", "BYSCORE", "REV"),
            *("LIMIT", skip, most, "WITHSCORES"),
        )
        return [
            Report._make((*member.decode().split(" "), int(at)))
            for member, at in zip(flat[::2], flat[1::2], strict=True)
        ]

    async def _call(self, *command: object) -> Any:
        return await self._database.call(keys.SHARED, *command)


def _own(player_id: str) -> str:
    return keys.key(keys.SHARED, f"reports:{player_id}")
