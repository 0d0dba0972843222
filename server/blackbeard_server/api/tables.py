"""Reading tables."""

from fastapi import APIRouter, Request

from blackbeard_protocol.record import Record
from blackbeard_protocol.view import TablePage, TableSnapshot
from blackbeard_server.api.listing import ListQuery, list_tables
from blackbeard_server.api.reading import read_query
from blackbeard_server.records.writing import record_of
from blackbeard_server.runtime.runtime import Runtime
from blackbeard_server.table.projection import snapshot_of


def table_routes(runtime: Runtime) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["tables"])

    @router.get("/tables")
    async def get_tables(request: Request) -> TablePage:
        tables, following = await list_tables(runtime, None, read_query(request, ListQuery))
        return TablePage(tables=[snapshot_of(table) for table in tables], next=following)

    @router.get("/tables/{table}")
    async def get_table(table: str) -> TableSnapshot:
        return snapshot_of(await runtime.tables.read(table.strip().upper()))

    @router.get("/tables/{table}/record")
    async def get_record(table: str) -> Record:
        return record_of(await runtime.tables.read(table.strip().upper()))

    return router
