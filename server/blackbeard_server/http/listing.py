"""Pages of tables. A list is only a hint, so each entry is checked against its table."""

import asyncio
import re
from typing import Literal, get_args

from pydantic import Field, field_validator

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.view import Status
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.lobbies.projection import hears_of
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.tables.codec import Unreadable
from blackbeard_server.store.tables.listing import (
    Listing,
    entry_of,
    is_shown_in,
    list_name,
    list_of_users,
    table_in,
)
from blackbeard_server.table.state import Table

_MOST_READS = 4
"""A page is filled up past dead entries, such as deserted tables that release 1.0 listed."""


class _PageQuery(Inbound):
    after: str = ""
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most tables to give."""

    @field_validator("after")
    @classmethod
    def _is_a_cursor(cls, after: str) -> str:
        if after and not re.fullmatch("[0-9]{13}-[0-9A-Z]{1,64}", after):
            raise ValueError("must be the `next` of an earlier page")
        return after


class ListQuery(_PageQuery):
    status: Status | None = None
    """Only tables in this status. Omit it for all."""


class OwnQuery(_PageQuery):
    status: Literal[Status, "unended"] | None = None
    """Only tables in this status; `unended` is `waiting` or `playing`. Omit it for all."""


class OrderedQuery(ListQuery):
    order: Literal["oldest", "newest"] = "oldest"
    """Which come first, by when they were opened."""


async def list_tables(
    listing: Listing, tables: LiveTables, lobby: Lobby | None, query: OrderedQuery
) -> tuple[list[Table], str | None]:
    """A page of a lobby's tables, or else of the public ones, and the cursor for the next."""
    statuses = [query.status] if query.status else get_args(Status)
    lists = [list_name(lobby.id if lobby else None, status) for status in statuses]
    if lobby and lobby.all_tables:
        lists += [list_of_users(lobby.id, status) for status in statuses]
    page: list[Table] = []
    after = query.after
    for _ in range(_MOST_READS):
        room = query.limit - len(page)
        entries = await listing.entries(lists, after, room + 1, query.order == "newest")
        reading = (_listed_table(listing, tables, lists, entry) for entry in entries[:room])
        found = filter(None, await asyncio.gather(*reading))
        page += [table for table in found if lobby is None or hears_of(lobby, table)]
        if len(entries) <= room:
            return page, None
        after = entries[room - 1]
        if len(page) == query.limit:
            break
    return page, after


async def _listed_table(
    listing: Listing, tables: LiveTables, lists: list[str], entry: str
) -> Table | None:
    try:
        table = await tables.read(table_in(entry))
    except Unreadable:
        return None
    except TableNotFound:
        table = None
    # A key can name a new table once its old one has expired.
    if table is None or entry_of(table) != entry:
        await listing.drop(lists, entry)
        return None
    return table if any(is_shown_in(name, table) for name in lists) else None
