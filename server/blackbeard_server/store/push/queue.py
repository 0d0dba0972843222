"""The pushes that have yet to be sent, one for each device, by when each is next due."""

from collections.abc import Callable
from typing import NamedTuple

from blackbeard_server.store.players.profiles import profile_script
from blackbeard_server.store.push.devices import device_keys
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch
from blackbeard_server.store.redis.database import Database

MOST_PUSHES = 100
SPAN_MS = 300_000
"""A player gets `MOST_PUSHES` in this time, and none of them twice."""

FIRST_TRIES, LATER_TRIES = "pushes", "pushes:again"
"""Two queues, so that a dead service's backlog is not in the way of new pushes."""

_LIFETIME_MS = 4 * 24 * 3600 * 1000
"""Of a queue, in case push is switched off. By then every entry is out of date."""
_CLAIMS_AT_ONCE = 8


class Cause(NamedTuple):
    """Why a player is to get a push. Its text is made only as it is sent."""

    player: str
    table: str
    mark: str
    """The kind, and for `your_turn` a colon and the turn."""
    at: int

    @property
    def kind(self) -> str:
        return self.mark.partition(":")[0]


class Entry(NamedTuple):
    cause: Cause
    device: str

    def __str__(self) -> str:
        return " ".join(map(str, (*self.cause, self.device)))


class PushQueue:
    def __init__(self, database: Database) -> None:
        self._add = profile_script(database, "push/devices", "push/queue")
        self._claim = Batch(database, "redis/sweep", flag="allow-oom")
        self._settle = Batch(database, "push/settle", flag="allow-oom")

    async def add(self, cause: Cause, now: int, due: int) -> bool:
        """False if the player has no device. It is safe to repeat."""
        what = f"{cause.table} {cause.mark}", str(Entry(cause, ""))
        place = device_keys(cause.player, FIRST_TRIES)
        limits = MOST_PUSHES, SPAN_MS, _LIFETIME_MS
        return bool(await self._add.submit(*place, now, due, *what, *limits))

    async def claim(self, queue: str, now: int, until: int, take: Callable[[Entry], None]) -> None:
        """Finds some that are due. They come round again at `until`, should this node die."""

        def hear(_: int, members: list[bytes] | None) -> None:
            for member in members or ():
                player, table, mark, at, device = member.decode().split(" ", 4)
                take(Entry(Cause(player, table, mark, int(at)), device))

        await self._claim.poll(queue, (now, until, _CLAIMS_AT_ONCE), hear)

    async def settle(self, entry: Entry, again_at: int | None) -> None:
        """None ends it."""
        place = keys.partition_of(entry.cause.player), [FIRST_TRIES, LATER_TRIES]
        await self._settle.submit(*place, str(entry), again_at or False, _LIFETIME_MS)
