"""A lobby's notices in order, and which of them its webhook has yet to take."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store import keys
from blackbeard_server.store.database import Database, Script

_DAY_MS = 24 * 3600 * 1000
_LEAST_KEEP_MS = 2 * _DAY_MS
_OUTAGE_MS = 30 * _DAY_MS

_APPEND = Script("feed", "feed_append")
_READ = Script("feed", "feed_read")
_CLAIM = Script("feed", "feed_claim")


class Entry(NamedTuple):
    cursor: str
    notice: bytes
    """JSON."""


def position_of(cursor: str) -> tuple[int, int]:
    """When an entry was appended, and its place within that millisecond."""
    time, _, sequence = cursor.partition("-")
    return int(time), int(sequence)


class Feed:
    def __init__(self, database: Database, lobby_id: str, retention_ms: int = 0) -> None:
        self._database = database
        self._keep_ms = max(retention_ms, _LEAST_KEEP_MS)
        self._partition = keys.partition_of(lobby_id)
        self._stream = keys.key(self._partition, f"feed:{lobby_id}")
        self._unsent = f"{self._stream}:unsent"
        self._keys = [self._stream, f"{self._stream}:floor", self._unsent]

    async def append(
        self, now: int, source: str, ranked: Sequence[tuple[int, str]], to_webhook: bool
    ) -> None:
        """Appends each notice that outranks all that came from `source` before."""
        names = [*self._keys, f"{self._stream}:rank:{source}"]
        await self._run(_APPEND, names, now, int(to_webhook), *chain.from_iterable(ranked))

    async def read(self, now: int, after: str, most: int) -> tuple[list[Entry], str]:
        """The entries after a cursor, and the cursor after those."""
        found = await self._run(_READ, self._keys, now, after, most)
        if found is None:
            message = (
                f"Notices are kept for {self._keep_ms / _DAY_MS:g} days, and some after that "
                "cursor are gone. Omit `after` to begin with the oldest that is left."
            )
            raise Refusal("cursor_expired", message, "after")
        entries = _entries(found[1])
        return entries, entries[-1].cursor if entries else found[0].decode()

    async def claim(self, now: int, until: int, most: int) -> list[Entry]:
        """Entries that are due at the webhook, in order. No other node gets them `until` then."""
        entries = _entries(await self._run(_CLAIM, self._keys, now, until, most))
        return sorted(entries, key=lambda entry: position_of(entry.cursor))

    async def mark_sent(self, entry: Entry) -> None:
        await self._database.call(self._partition, "ZREM", self._unsent, entry.cursor)

    async def postpone(self, entry: Entry, until: int) -> None:
        await self._database.call(self._partition, "ZADD", self._unsent, "XX", until, entry.cursor)

    async def count_unsent(self) -> int:
        return int(await self._database.call(self._partition, "ZCARD", self._unsent))

    async def forget_unsent(self) -> None:
        await self._database.call(self._partition, "UNLINK", self._unsent)

    async def delete(self) -> None:
        await self._database.call(self._partition, "UNLINK", *self._keys)

    async def _run(self, script: Script, names: list[str], now: int, *args: Any) -> Any:
        times = now, self._keep_ms, self._keep_ms + _OUTAGE_MS
        return await self._database.run(self._partition, script, names, *times, *args)


def _entries(found: list[Any]) -> list[Entry]:
    return [Entry(cursor.decode(), notice) for cursor, (_, notice) in found]
