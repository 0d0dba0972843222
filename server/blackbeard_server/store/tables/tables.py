"""Tables in Redis: loading, committing, and finding those that are due."""

import random
from collections.abc import Awaitable
from functools import partial

import structlog
from msgspec import Struct

from blackbeard_protocol.timeline import Timeline
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.batch import Batch, Hear, WrongType
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.redis.link import Answer
from blackbeard_server.store.tables import codec, listing, moves, seat_index, timeline
from blackbeard_server.support import metrics
from blackbeard_server.table.state import Move, Table
from blackbeard_server.table.timeline import is_plain_card, items_of

log = structlog.get_logger(__name__)

_MOST_DUE = 100
_revisions = random.Random()


class Stored(Struct, frozen=True, gc=False):
    table: Table
    revision: str
    """Random. After a failover two histories can share a `seq`, but never a revision."""
    foreign: bytes | None = None
    """The state as stored, if it may hold fields that `table` has no place for."""


class Lifetime(Struct, frozen=True, gc=False):
    wake_at: int
    ttl_ms: int


class TableStore:
    def __init__(self, database: Database, node: str) -> None:
        self.node = node
        self._followed = f"followed:{node}"
        # A full Redis takes no new table. Those that it has are bounded, so they go on.
        self._create = Batch(database, "tables/followers", "tables/commit")
        going_on = partial(Batch, database, flag="allow-oom")
        self._commit = going_on(
            "tables/followers", "tables/commit", timer=metrics.COMMIT_TIME.observe
        )
        self._load = going_on("tables/followers", "tables/load")
        self._audit = Batch(database, "tables/followers", "tables/audit", flag="no-writes")
        self._timeline = Batch(database, "tables/timeline", flag="no-writes")
        self._unfollow = going_on("tables/unfollow")
        self._delete = going_on("tables/delete")
        self._sweep = going_on("redis/sweep")
        self._postpone = going_on("tables/postpone")
        self._forget_wake = going_on("tables/forget_wake")

    async def load(
        self, table_id: str, known: Stored | None = None, follow: bool = False
    ) -> Stored | None:
        """The table as it is now; `known` itself if that is still current."""
        place = _place(table_id, self._followed) if follow else _place(table_id)
        try:
            found = await self._load.submit(
                *place, table_id, known.revision if known else "", follow and self.node
            )
            if found is None:
                return None
            if len(found) == 1:
                return known
            return Stored(codec.decode(table_id, found[1]), found[0].decode(), found[1])
        except (WrongType, UnicodeDecodeError):
            trouble = codec.Unreadable(table_id)
        except codec.Unreadable as error:
            trouble = error
        log.error("table_unreadable", table=table_id)
        raise trouble

    def commit(
        self,
        before: Stored | None,
        table: Table,
        events: bytes,
        move: Move | None,
        now: int,
        lifetime: Lifetime,
        follow: bool,
        answer: Answer,
    ) -> Stored:
        """Asks for `table` in place of `before`. `answer` gets 0 if another change came first."""
        partition = keys.partition_of(table.id)
        prefix = keys.prefix(partition)
        names = [f"{prefix}table:{table.id}", prefix + "wakes", prefix + self._followed]
        foreign = None
        if before is not None and before.foreign is not None:
            foreign = codec.carry_over(before.foreign, before.table, table)
        revision = f"{'' if foreign else codec.SHAPE}{_revisions.getrandbits(64):x}"
        extras: tuple[object, ...] = ()
        if before is None or not is_plain_card(before.table, table):
            old = before.table if before else None
            leaving, joining = listing.moves(old, table)
            names += [prefix + name for name in (*_list_keys(leaving + joining), seat_index.KEY)]
            happened = timeline.pack(items_of(old, table), now)
            extras = (
                listing.entry_of(table),
                len(leaving),
                happened,
                *seat_index.moves(old, table),
            )
        args = (
            table.id,
            before.revision if before else "",
            revision,
            events.decode(),
            moves.encode(move).decode() if move and not foreign else "",
            moves.CHANNEL,
            lifetime.wake_at,
            lifetime.ttl_ms,
            self.node,
            follow,
        )
        batch = self._commit if before else self._create
        batch.send(partition, names, args + extras, answer, foreign or codec.encode(table))
        return Stored(table, revision, foreign)

    def is_current(self, stored: Stored) -> Awaitable[int]:
        """Whether Redis has this revision, and will tell this node of the next."""
        return self._audit.submit(*_place(stored.table.id), stored.revision, self.node)

    async def timeline(self, table_id: str) -> Timeline | None:
        packed = await self._timeline.submit(*_place(table_id))
        return None if packed is None else timeline.unpack(packed.decode())

    async def unfollow(self, table_id: str, node: str) -> None:
        await self._unfollow.submit(*_place(table_id, f"followed:{node}"), table_id, node)

    async def delete(self, table: Table) -> None:
        place = _place(table.id, "wakes", seat_index.KEY, *_list_keys(listing.lists_of(table)))
        seats = seat_index.members_of(table)
        await self._delete.submit(
            *place, table.id, listing.entry_of(table), seats, table.created_at
        )

    async def postpone(self, stored: Stored, wake_at: int) -> None:
        table_id = stored.table.id
        await self._postpone.submit(*_place(table_id, "wakes"), table_id, stored.revision, wake_at)

    async def forget_wake(self, table_id: str) -> None:
        """Stops waking a table that expired while no node was running."""
        await self._forget_wake.submit(*_place(table_id, "wakes"), table_id)

    async def sweep(self, late: int, again: int, hear: Hear) -> None:
        """Finds the tables whose wake-up came before `late`. They are due `again` if unchanged."""
        await self._sweep.poll("wakes", (late, again, _MOST_DUE), hear)


def _place(table_id: str, *others: str) -> tuple[int, list[str]]:
    """A table's partition, and the keys for a script: the table's own, then the others."""
    return keys.partition_of(table_id), [f"table:{table_id}", *others]


def _list_keys(lists: list[str]) -> list[str]:
    return [f"list:{name}" for name in lists]
