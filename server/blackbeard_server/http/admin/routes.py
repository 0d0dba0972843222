"""The console's page and routes. They exist only if there is an admin token."""

from typing import Annotated

import structlog
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.http.admin.models import (
    AdminBan,
    AdminBanPage,
    AdminOverview,
    AdminPlayer,
    AdminReplay,
    AdminReportedPage,
    AdminReportPage,
    AdminTable,
    AdminTableDetail,
    AdminTablePage,
)
from blackbeard_server.http.admin.overview import Overview
from blackbeard_server.http.admin.players import AllPlayers
from blackbeard_server.http.admin.reports import AllReports
from blackbeard_server.http.admin.tables import AllTables
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.listing import ListQuery
from blackbeard_server.http.reading import TableInPath, router
from blackbeard_server.http.web import web_page
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.complaints import PERSON
from blackbeard_server.players.erasure import Eraser

log = structlog.get_logger(__name__)


class ReportQuery(Inbound):
    after: int = Field(default=0, ge=0)
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most reports to give."""


class BanQuery(Inbound):
    after: str = Field(default="", max_length=64)
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most players to give."""


class ReportedQuery(BanQuery):
    after: str = Field(default="", max_length=64, pattern="^([0-9]+-[0-9]+-[0-9]+)?$")
    """The `next` of the page before."""


async def _person(player: str) -> str:
    if not PERSON.fullmatch(player_id := player.strip().lower()):
        raise Refusal("not_found", f"{quoted(player)} is not the id of a person.", "player")
    return player_id


_Person = Annotated[str, Depends(_person)]


def console_routes(
    callers: Callers,
    overview: Overview,
    tables: AllTables,
    players: AllPlayers,
    reports: AllReports,
    accounts: Accounts,
    eraser: Eraser,
) -> APIRouter:
    routes, operator = router("console", "/v1/admin"), Depends(callers.operator)
    routes.dependencies.append(operator)

    @routes.get("/overview")
    async def admin_get_overview() -> AdminOverview:
        """The nodes, how many tables there are, and each lobby's webhook."""
        return await overview.read()

    @routes.get("/tables")
    async def admin_get_tables(query: Annotated[ListQuery, Query()]) -> AdminTablePage:
        """Every table, newest first."""
        return await tables.page(query.status, query.after, query.limit)

    @routes.get("/tables/{table}")
    async def admin_get_table(table: TableInPath) -> AdminTableDetail:
        """A table as it stands. It shows no hand."""
        return await tables.detail(table)

    @routes.get("/tables/{table}/replay")
    async def admin_get_replay(table: TableInPath) -> AdminReplay:
        """Every hand and card, even if it is sealed. Until it has ended, `wrong_status`."""
        return await tables.replay(table)

    @routes.delete("/tables/{table}")
    async def admin_end_table(table: TableInPath, address: Annotated[str, operator]) -> AdminTable:
        """Cancels a table. One that has already ended keeps its result."""
        log.info("admin_action", action="end_table", table=table, address=address)
        return await tables.end(table)

    @routes.get("/players/{player}")
    async def admin_get_player(player_id: _Person) -> AdminPlayer:
        """A player, with their tables and the reports about them."""
        return await players.read(player_id)

    @routes.post("/players/{player}/ban")
    async def admin_ban(
        player_id: _Person, address: Annotated[str, operator], asked: AdminBan
    ) -> AdminPlayer:
        """Disconnects a player and keeps them out. Their token is good again after the ban."""
        log.info("admin_action", action="ban", player=player_id, until=asked.until, address=address)
        for each in await players.ids_of(player_id):
            await accounts.ban(each, asked.until, void_tokens=False)
        return await players.read(player_id)

    @routes.post("/players/{player}/unban")
    async def admin_unban(player_id: _Person, address: Annotated[str, operator]) -> AdminPlayer:
        """Ends a ban."""
        log.info("admin_action", action="unban", player=player_id, address=address)
        for each in await players.ids_of(player_id):
            await accounts.unban(each)
        return await players.read(player_id)

    @routes.post("/players/{player}/erase")
    async def admin_erase(player_id: _Person, address: Annotated[str, operator]) -> AdminPlayer:
        """Erases a player, as `DELETE /v1/me` does."""
        log.info("admin_action", action="erase", player=player_id, address=address)
        await eraser.erase(player_id)
        return await players.read(player_id)

    @routes.post("/players/{player}/reports/close")
    async def admin_close_reports(
        player_id: _Person, address: Annotated[str, operator]
    ) -> AdminPlayer:
        """Takes the reports about a player off the lists. They stay with the player."""
        log.info("admin_action", action="close_reports", player=player_id, address=address)
        await reports.close(player_id)
        return await players.read(player_id)

    @routes.get("/bans")
    async def admin_get_bans(query: Annotated[BanQuery, Query()]) -> AdminBanPage:
        """Everyone who is banned now, by the operator or by a lobby."""
        return await players.banned(query.after, query.limit)

    @routes.get("/reported")
    async def admin_get_reported(query: Annotated[ReportedQuery, Query()]) -> AdminReportedPage:
        """The open reports, counted for each player."""
        return await reports.by_player(query.after, query.limit)

    @routes.get("/reports")
    async def admin_get_reports(query: Annotated[ReportQuery, Query()]) -> AdminReportPage:
        """The open reports, newest first."""
        return await reports.page(query.after, query.limit)

    console = APIRouter()
    console.include_router(routes)

    @console.get("/admin", include_in_schema=False)
    async def page(request: Request) -> Response:
        return await web_page(request, "admin/index.html")

    @console.get("/admin/", include_in_schema=False)
    async def page_with_slash() -> Response:
        return RedirectResponse("../admin")  # The page's own addresses are relative.

    return console
