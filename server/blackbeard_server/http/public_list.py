"""The public list, which every home screen polls, so a page is encoded once and then shared."""

import asyncio
from typing import NamedTuple

from blackbeard_server.http.listing import OrderedQuery, list_tables
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.store.tables.listing import Listing
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Bucket
from blackbeard_server.table.projection import snapshot_fields, view_fields
from blackbeard_server.table.structs import encode

_KEPT_MS = 1000
_MOST_PAGES = 16


class _Page(NamedTuple):
    query: OrderedQuery
    body: asyncio.Task[bytes]
    read_at: int
    changes: int


class PublicList:
    def __init__(self, listing: Listing, tables: LiveTables, clock: Clock) -> None:
        self._listing = listing
        self._tables = tables
        self._clock = clock
        self._pages: dict[bytes, _Page] = {}
        """By the query string."""
        # Whoever opens a table expects to find it listed, but a busy node cannot afford that.
        self._early_reads = Bucket(per_second=1, burst=10, now=clock.now())

    def known(self, spelt: bytes) -> OrderedQuery | None:
        """What that query string meant, if it has been asked lately."""
        return self._pages[spelt].query if spelt in self._pages else None

    async def page(self, spelt: bytes, query: OrderedQuery) -> bytes:
        now, page = self._clock.now(), self._pages.pop(spelt, None)
        if page is None or self._is_stale(page, now):
            body = asyncio.create_task(self._read(query))
            page = _Page(query, body, now, self._tables.public_changes)
        self._pages[spelt] = page
        if len(self._pages) > _MOST_PAGES:
            del self._pages[next(iter(self._pages))]  # The one least recently asked for.
        return await asyncio.shield(page.body)

    def _is_stale(self, page: _Page, now: int) -> bool:
        if page.body.done() and (now - page.read_at >= _KEPT_MS or page.body.exception()):
            return True
        return page.changes != self._tables.public_changes and not self._early_reads.take(now)

    async def _read(self, query: OrderedQuery) -> bytes:
        tables, following = await list_tables(self._listing, self._tables, None, query)
        snapshots = [snapshot_fields(table) | {"view": view_fields(table)} for table in tables]
        return encode({"tables": snapshots, "next": following})
