"""Every table, whoever opened it."""

import asyncio
from functools import partial

from blackbeard_protocol.view import Status
from blackbeard_server.http.admin.attendance import attendance_at
from blackbeard_server.http.admin.models import (
    AdminReplay,
    AdminTable,
    AdminTableDetail,
    AdminTablePage,
    TableCounts,
)
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables.census import STATUSES, Census, Count
from blackbeard_server.store.tables.listing import Listing, entry_of, list_of_all, table_in
from blackbeard_server.table.play import end
from blackbeard_server.table.projection import snapshot_of
from blackbeard_server.table.record import record_of
from blackbeard_server.table.state import Table

_MENDED_AT_ONCE = 1000


class AllTables:
    def __init__(
        self, database: Database, tables: LiveTables, lobbies: Lobbies, profiles: Profiles
    ) -> None:
        self._census = Census(database)
        self._listing = Listing(database)
        self._tables = tables
        self._lobbies = lobbies
        self._profiles = profiles

    async def count(self) -> TableCounts:
        counts = await self._counts()
        if wrong := [
            p for p, each in enumerate(counts) if sum(each.listed.values()) != each.stored
        ]:
            await self._mend(wrong)
            counts = await self._counts()
        return TableCounts(**{s: sum(each.listed[s] for each in counts) for s in STATUSES})

    async def page(self, status: Status | None, after: str, most: int) -> AdminTablePage:
        lists = [list_of_all(each) for each in ([status] if status else STATUSES)]
        entries = await self._listing.entries(lists, after, most + 1, newest_first=True)
        page, names, shown = entries[:most], await self._lobbies.names(), []
        found = await self._tables.read_many([table_in(entry) for entry in page])
        for entry, table in zip(page, found, strict=True):
            if table is None:
                continue
            if entry_of(table) != entry:
                await self._listing.drop(lists, entry)
            elif status not in (None, table.status):
                await self._census.place(table)
            else:
                shown.append(_shown(table, names))
        return AdminTablePage(tables=shown, next=page[-1] if len(entries) > most else None)

    async def read(self, table_id: str) -> AdminTable:
        return _shown(await self._tables.find(table_id), await self._lobbies.names())

    async def detail(self, table_id: str) -> AdminTableDetail:
        table = await self._tables.find(table_id)
        shown = _shown(table, await self._lobbies.names())
        return AdminTableDetail(**dict(shown), people=await attendance_at(table, self._profiles))

    async def replay(self, table_id: str) -> AdminReplay:
        record = record_of(await self._tables.find(table_id))
        return AdminReplay(seats=record.seats, rounds=record.rounds)

    async def end(self, table_id: str) -> AdminTable:
        cancel = partial(end, reason="cancelled", cause="operator")
        return _shown(await self._tables[table_id].change(cancel), await self._lobbies.names())

    async def _counts(self) -> list[Count]:
        return await asyncio.gather(*map(self._census.count, range(keys.PARTITIONS)))

    async def _mend(self, partitions: list[int]) -> None:
        room = _MENDED_AT_ONCE
        for partition in partitions:
            doubtful = (await self._census.compare(partition))[:room]
            tables = await self._tables.read_many(doubtful)
            await asyncio.gather(*(self._census.place(table) for table in tables if table))
            if not (room := room - len(doubtful)):
                return


def _shown(table: Table, lobby_names: dict[str, str]) -> AdminTable:
    lobby = lobby_names.get(table.terms.lobby) if table.terms else None
    return AdminTable(**dict(snapshot_of(table)), lobby=lobby)
