"""Reading tables. Anyone may, and a lobby sees a little more of its own."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.lobby import ExternalId, LobbyRecord, LobbyTable, LobbyTablePage
from blackbeard_protocol.record import Record
from blackbeard_protocol.timeline import Timeline
from blackbeard_protocol.view import TablePage, TableSnapshot
from blackbeard_server.http.callers import OPEN_TO_ALL, Callers, Onlooker
from blackbeard_server.http.listing import OrderedQuery, list_tables
from blackbeard_server.http.public_list import PublicList
from blackbeard_server.http.reading import TableInPath, router, with_shortcut
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.lobbies.projection import hears_of, is_own, lobby_record_of, lobby_table_of
from blackbeard_server.lobbies.user_tables import UserTables
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.tables.listing import Listing
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.projection import snapshot_of
from blackbeard_server.table.record import record_of


class TableQuery(OrderedQuery):
    user: ExternalId | None = None
    """With a key: only the tables of the user whom the lobby knows by this id."""


def table_routes(
    callers: Callers, tables: LiveTables, listing: Listing, user_tables: UserTables, clock: Clock
) -> APIRouter:
    routes, anyone = router("tables"), Depends(callers.anyone)
    onlooker = Depends(callers.onlooker)
    public = PublicList(listing, tables, clock)

    async def public_page(request: Request, query: OrderedQuery) -> Response:
        page = await public.page(request.scope["query_string"], query)
        return Response(page, media_type="application/json")

    async def polled(request: Request) -> Response | None:
        query = public.known(request.scope["query_string"])
        if query is None or "authorization" in request.headers:
            return None
        await callers.address(request)
        return await public_page(request, query)

    @routes.get("/tables", openapi_extra=OPEN_TO_ALL, response_model=LobbyTablePage | TablePage)
    @with_shortcut(polled)
    async def get_tables(
        request: Request,
        query: Annotated[TableQuery, Query()],
        lobby: Annotated[Lobby | None, anyone],
    ) -> LobbyTablePage | Response:
        """The public tables; with a key, the lobby's own."""
        if lobby is None:
            if query.user is not None:
                raise Refusal("invalid_token", "`user` needs a lobby's key.", "Authorization")
            return await public_page(request, query)
        if query.user is None:
            page, following = await list_tables(listing, tables, lobby, query)
        else:
            page, following = await user_tables.page(
                lobby, query.user, query.status, query.after, query.limit, query.order == "newest"
            )
        return LobbyTablePage(tables=[lobby_table_of(t, lobby.id) for t in page], next=following)

    @routes.get("/tables/{table}", openapi_extra=OPEN_TO_ALL)
    async def get_table(
        table: TableInPath, asker: Annotated[Onlooker, onlooker]
    ) -> LobbyTable | TableSnapshot:
        """A table as it stands. It shows no hand."""
        found, lobby = await tables.find(table), asker.lobby
        kind_of(found).check_watcher(found, asker.viewer)
        if lobby and hears_of(lobby, found):
            return lobby_table_of(found, lobby.id)
        return snapshot_of(found)

    @routes.get("/tables/{table}/record", openapi_extra=OPEN_TO_ALL)
    async def get_record(
        table: TableInPath, asker: Annotated[Onlooker, onlooker]
    ) -> LobbyRecord | Record:
        """The whole game, with its seed and every hand. Until it has ended, `wrong_status`."""
        found, lobby = await tables.find(table), asker.lobby
        kind_of(found).check_reader(found, asker.viewer)
        if lobby and hears_of(lobby, found):
            return lobby_record_of(found, lobby.id)
        return record_of(found)

    @routes.get("/tables/{table}/timeline")
    async def get_timeline(
        table: TableInPath, lobby: Annotated[Lobby | None, Depends(callers.lobby_or_operator)]
    ) -> Timeline:
        """Who came and went, and whose turns ran out. It names no card."""
        if lobby and not is_own(lobby, await tables.find(table)):
            raise Refusal("forbidden", "Only the lobby that opened a table may see its timeline.")
        return await tables.timeline(table)

    return routes
