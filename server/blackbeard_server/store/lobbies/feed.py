"""A lobby's notices in order, and which of them its webhook has yet to take."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import chain
from typing import Any, NamedTuple

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.lobbies.redaction import redacted
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database, Script
from blackbeard_server.support.work import count_call
from blackbeard_server.table.erasure import DELETED_NAME

_DAY_MS = 24 * 3600 * 1000
_LEAST_KEEP_MS = 2 * _DAY_MS
_OUTAGE_MS = 30 * _DAY_MS
_ERASED_AT_ONCE = 200

_APPEND = Script("lobbies/feed", "lobbies/feed_people", "lobbies/feed_append")
_READ = Script("lobbies/feed", "lobbies/feed_read", flag="allow-oom")
_CLAIM = Script("lobbies/feed", "lobbies/feed_claim", flag="allow-oom")
_FAILURE = Script("lobbies/feed", "lobbies/feed_failure", flag="allow-oom")
_ERASE = Script("lobbies/feed", "lobbies/feed_people", "lobbies/feed_erase", flag="allow-oom")


class Entry(NamedTuple):
    cursor: str
    notice: bytes
    """JSON."""


class Backlog(NamedTuple):
    """How a lobby's webhook is doing."""

    unsent: int
    error: str | None
    error_at: int | None
    paused_until: int | None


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
        self._webhook = f"{self._stream}:webhook"
        # Backups leave out each `list:`, which is made again from what it indexes.
        people = keys.key(self._partition, f"list:feed:{lobby_id}:people")
        self._index = [people, f"{people}:cursor"]
        self._erasure = [
            f"{self._stream}:erasure:{name}" for name in ("waiting", "erasing", "progress", "copy")
        ]

    async def append(
        self, now: int, source: str, ranked: Sequence[tuple[int, str]], to_webhook: bool
    ) -> None:
        """Appends each notice that outranks all that came from `source` before."""
        names = [*self._keys, *self._index, f"{self._stream}:rank:{source}"]
        await self._run(_APPEND, names, now, DELETED_NAME, int(to_webhook), *chain(*ranked))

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

    async def erase(self, now: int, player_id: str) -> None:
        """Leaves only the player's id in every entry. Cursors stay."""
        names = [*self._keys, *self._index, *self._erasure]
        args = DELETED_NAME, player_id, _ERASED_AT_ONCE
        rewritten: list[bytes] = []
        while step := await self._run(_ERASE, names, now, *args, *rewritten):
            count_call(_ERASED_AT_ONCE // 5)
            erased = {erased_id.decode() for erased_id in step[0]}
            rewritten = [text for old in step[1] for text in (old, redacted(old, erased))]

    async def claim(self, now: int, until: int, most: int, address: str, new: bool) -> list[Entry]:
        """Due entries, `new` or of the backlog, in order. No other node gets them `until` then."""
        names = [*self._keys, self._webhook]
        found = await self._run(_CLAIM, names, now, until, most, _digest(address), int(new))
        return sorted(_entries(found), key=lambda entry: position_of(entry.cursor))

    async def mark_sent(self, entry: Entry) -> None:
        await self._database.call(self._partition, "ZREM", self._unsent, entry.cursor)

    async def postpone(self, entry: Entry, until: int) -> None:
        await self._database.call(self._partition, "ZADD", self._unsent, "XX", until, entry.cursor)

    async def note_failure(self, now: int, cause: str, address: str, pause_ms: int) -> None:
        names, until = [*self._keys, self._webhook], pause_ms and now + pause_ms
        await self._run(_FAILURE, names, now, cause, _digest(address), until)

    async def forget_failure(self) -> None:
        fields = "error", "error_at", "paused_address", "paused_until"
        await self._database.call(self._partition, "HDEL", self._webhook, *fields)

    async def backlog(self, now: int) -> Backlog:
        unsent = await self._database.call(self._partition, "ZCARD", self._unsent)
        error, at, paused = await self._database.call(
            self._partition, "HMGET", self._webhook, "error", "error_at", "paused_until"
        )
        paused_until = int(paused) if paused and int(paused) > now else None
        return Backlog(unsent, error and error.decode(), at and int(at), paused_until)

    async def oldest_unsent(self) -> int | None:
        """When it was appended. They are kept by when they are due, so this takes a sample."""
        cursors = await self._database.call(self._partition, "ZRANDMEMBER", self._unsent, 100)
        return min((position_of(cursor.decode())[0] for cursor in cursors), default=None)

    async def forget_unsent(self) -> None:
        await self._database.call(self._partition, "UNLINK", self._unsent)

    async def delete(self) -> None:
        names = *self._keys, self._webhook, *self._index, *self._erasure
        await self._database.call(self._partition, "UNLINK", *names)

    async def _run(self, script: Script, names: list[str], now: int, *args: Any) -> Any:
        times = now, self._keep_ms, self._keep_ms + _OUTAGE_MS
        return await self._database.run(self._partition, script, names, *times, *args)


def _digest(address: str) -> str:
    """A pause is for one address, so a late answer from an old one cannot hold up the new."""
    return sha256(address.encode()).hexdigest()[:16]


def _entries(found: list[Any]) -> list[Entry]:
    return [Entry(cursor.decode(), notice) for cursor, (_, notice) in found]
