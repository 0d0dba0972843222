"""Reading tables. Anyone may, and a lobby sees a little more of its own."""

from fastapi import APIRouter, Request

from blackbeard_protocol.lobby import LobbyRecord, LobbyTable, LobbyTablePage
from blackbeard_protocol.record import Record
from blackbeard_protocol.view import TablePage, TableSnapshot
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.listing import ListQuery, list_tables
from blackbeard_server.http.openapi import takes
from blackbeard_server.http.reading import read_query, read_table_id
from blackbeard_server.lobbies.projection import lobby_record_of, lobby_table_of
from blackbeard_server.lobbies.reservations import is_own
from blackbeard_server.process.parts import Runtime
from blackbeard_server.table.projection import snapshot_of
from blackbeard_server.table.record import record_of


def table_routes(runtime: Runtime, callers: Callers) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["tables"])

    @router.get("/tables", openapi_extra=takes(key="optional", query=ListQuery))
    async def get_tables(request: Request) -> LobbyTablePage | TablePage:
        """The public tables; with a key, the lobby's own."""
        lobby = await callers.anyone(request)
        query = read_query(request, ListQuery)
        tables, following = await list_tables(runtime, lobby.id if lobby else None, query)
        if lobby:
            return LobbyTablePage(tables=[lobby_table_of(t) for t in tables], next=following)
        return TablePage(tables=[snapshot_of(t) for t in tables], next=following)

    @router.get("/tables/{table}", openapi_extra=takes(key="optional"))
    async def get_table(request: Request, table: str) -> LobbyTable | TableSnapshot:
        """A table as it stands. It shows no hand."""
        lobby = await callers.anyone(request)
        found = await runtime.tables.read(read_table_id(table))
        return lobby_table_of(found) if is_own(lobby, found) else snapshot_of(found)

    @router.get("/tables/{table}/record", openapi_extra=takes(key="optional"))
    async def get_record(request: Request, table: str) -> LobbyRecord | Record:
        """The whole game, with its seed and every hand. Until it has ended, `wrong_status`."""
        lobby = await callers.anyone(request)
        found = await runtime.tables.read(read_table_id(table))
        return lobby_record_of(found) if is_own(lobby, found) else record_of(found)

    return router
