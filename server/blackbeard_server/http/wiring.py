"""Puts together the routes of the packages below."""

from fastapi import APIRouter

from blackbeard_server.archive.names import Names
from blackbeard_server.coach.coach import Coach
from blackbeard_server.context import Context
from blackbeard_server.http.admin.overview import Overview
from blackbeard_server.http.admin.players import AllPlayers
from blackbeard_server.http.admin.reports import AllReports
from blackbeard_server.http.admin.routes import console_routes
from blackbeard_server.http.admin.tables import AllTables
from blackbeard_server.http.apps.devices import device_routes
from blackbeard_server.http.apps.links import link_routes
from blackbeard_server.http.apps.server_info import server_routes
from blackbeard_server.http.apps.session import session_routes
from blackbeard_server.http.apps.sign_in import sign_in_routes
from blackbeard_server.http.archive.admin import admin_archive_routes
from blackbeard_server.http.archive.games import game_routes
from blackbeard_server.http.archive.search import Search
from blackbeard_server.http.archive.seasons import season_routes
from blackbeard_server.http.bearers import Bearers
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.contract import contract_routes
from blackbeard_server.http.friends import friend_routes
from blackbeard_server.http.health import health_routes
from blackbeard_server.http.lobby import lobby_routes
from blackbeard_server.http.me import me_routes
from blackbeard_server.http.openapi import openapi_routes
from blackbeard_server.http.own_games import own_game_routes
from blackbeard_server.http.players import player_routes
from blackbeard_server.http.review import review_routes
from blackbeard_server.http.tables import table_routes
from blackbeard_server.http.tournaments.admin import admin_tournament_routes
from blackbeard_server.http.tournaments.routes import tournament_routes
from blackbeard_server.http.users import user_routes
from blackbeard_server.http.web import web_routes
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.wiring import LobbyParts
from blackbeard_server.past_games.wiring import PastParts
from blackbeard_server.players.newcomers import Newcomers
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.push.wiring import PushParts
from blackbeard_server.store.lobbies.lobbies import LobbyStore
from blackbeard_server.store.tables.listing import Listing
from blackbeard_server.tournaments.wiring import TournamentParts


class HttpParts:
    def __init__(
        self,
        context: Context,
        live: LiveParts,
        players: PlayerParts,
        lobby: LobbyParts,
        tournaments: TournamentParts,
        push: PushParts,
        past: PastParts,
        coach: Coach | None,
    ) -> None:
        settings, clock, database = context.settings, context.clock, context.database
        lobbies, tokens, status = lobby.lobbies, players.tokens, context.status
        self.callers = callers = Callers(settings, clock, lobbies)
        work, newcomers = context.budgets.work, Newcomers(database, context.budgets.newcomers)
        self.bearers = bearers = Bearers(
            callers, tokens, players.accounts, lobbies, work, newcomers
        )
        self.routers: list[APIRouter] = [
            table_routes(callers, live.tables, Listing(database), lobby.user_tables, clock),
            lobby_routes(callers, lobbies, lobby.reservations, tokens, settings, status, clock),
            user_routes(callers, players.users, players.profiles, tokens, clock),
            game_routes(callers, past, players, clock),
            season_routes(bearers, past.seasons, players.profiles, clock),
            me_routes(bearers, players),
            own_game_routes(bearers, live.tables),
            review_routes(callers, bearers, live.tables, coach),
            friend_routes(bearers, players),
            player_routes(callers, bearers, players, clock),
            sign_in_routes(context, callers, bearers, players),
            session_routes(context, callers, bearers, players),
            device_routes(bearers, push.devices),
            tournament_routes(callers, bearers, tournaments.desk),
            contract_routes(),
            server_routes(context, callers, push),
            openapi_routes(settings.public_url),
            web_routes(settings.frame_ancestors, players.sign_ins.browser_origins),
            link_routes(settings),
            health_routes(settings, status, database),
        ]
        if settings.admin_token:
            self.routers.append(admin_tournament_routes(callers, tournaments.desk, lobbies))
            self.routers.append(_console(context, callers, live, players, lobby, past))


def _console(
    context: Context,
    callers: Callers,
    live: LiveParts,
    players: PlayerParts,
    lobby: LobbyParts,
    past: PastParts,
) -> APIRouter:
    tables = AllTables(context.database, live.tables, lobby.lobbies, players.profiles)
    reports = AllReports(players.report_store, players.profiles, lobby.lobbies, context.clock)
    everyone = AllPlayers(
        players.profiles,
        players.own_tables,
        reports,
        players.bans,
        lobby.lobbies,
        past.personal,
        context.clock,
    )
    overview = Overview(context, tables)
    search = Search(
        Names(live.archive.sql), players, tables, LobbyStore(context.database), context.clock
    )
    routes = console_routes(
        callers, overview, tables, everyone, reports, players.accounts, players.eraser
    )
    routes.include_router(admin_archive_routes(callers, live.archive.games, search, context.clock))
    return routes
