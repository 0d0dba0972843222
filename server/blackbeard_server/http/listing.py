"""Pages of tables. A list is only a hint, so each entry is checked against its table."""

import asyncio
import re
from typing import get_args

from pydantic import Field, field_validator

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.view import Status
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.store.codec import Unreadable
from blackbeard_server.store.listing import Listing, entry_of, list_name, lists_of, table_in
from blackbeard_server.table.state import Table


class ListQuery(Inbound):
    status: Status | None = None
    """Only tables in this status. Omit it for all."""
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


async def list_tables(
    listing: Listing, tables: LiveTables, lobby_id: str | None, query: ListQuery
) -> tuple[list[Table], str | None]:
    """A page of a lobby's tables, or else of the public ones, and the cursor for the next."""
    statuses = [query.status] if query.status else get_args(Status)
    lists = [list_name(lobby_id, status) for status in statuses]
    entries = await listing.entries(lists, query.after, query.limit + 1)
    page = entries[: query.limit]
    found = await asyncio.gather(*(_listed_table(listing, tables, lists, entry) for entry in page))
    return [table for table in found if table], page[-1] if len(entries) > len(page) else None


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
    return table if set(lists) & set(lists_of(table)) else None
