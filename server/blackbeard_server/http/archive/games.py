"""A lobby's past games and users, and making a game void."""

from typing import Annotated

import structlog
from fastapi import APIRouter, Depends, Query, Response

from blackbeard_protocol.archive import GamePage, UserProfile
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.lobby import ExternalId, LobbyTable, UserRequest
from blackbeard_protocol.view import TableSnapshot
from blackbeard_server.archive.games import Selection
from blackbeard_server.http.archive.queries import GameQuery, game_page
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import TableInPath, router
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.lobbies.projection import lobby_table_of
from blackbeard_server.past_games.personal import shown_to
from blackbeard_server.past_games.wiring import PastParts
from blackbeard_server.players.projection import profile_of
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.projection import snapshot_of

log = structlog.get_logger(__name__)


class LobbyGameQuery(GameQuery):
    user: ExternalId | None = None
    """Only the games of the user whom the lobby knows by this id."""


def game_routes(callers: Callers, past: PastParts, players: PlayerParts, clock: Clock) -> APIRouter:
    routes, with_key = router("lobbies"), Depends(callers.lobby)

    @routes.get("/games", response_model=GamePage)
    async def get_games(
        query: Annotated[LobbyGameQuery, Query()], lobby: Annotated[Lobby, with_key]
    ) -> Response:
        """The lobby's archived games. Following `next` gives each once, however late it came."""
        player = query.user and await players.users.player_id(player_for(lobby, query.user))
        whose = Selection(player=player, lobby=lobby.id, all_tables=bool(lobby.all_tables))
        return await game_page(past.archive.games, query, whose, clock.now())

    @routes.get("/users")
    async def get_user(
        query: Annotated[UserRequest, Query()], lobby: Annotated[Lobby, with_key]
    ) -> UserProfile:
        """One of the lobby's users, by its own id for them."""
        user = player_for(lobby, query.id)
        player_id = await players.users.player_id(user)
        barred = await players.users.under_longest_ban(user)
        await players.own_tables.settle(player_id)
        profile, now = await players.profiles.read(player_id), clock.now()
        if profile.name is None and barred.banned_until <= now:
            raise Refusal("not_found", f"Nothing is kept of a user {quoted(query.id)}.", "id")
        public = profile_of(profile, await players.leaderboards.rank_of(profile))
        return UserProfile(
            player=shown_to(lobby.id, profile).model_copy(update={"external_id": query.id}),
            stats=public.stats,
            rating=public.rating,
            rank=public.rank,
            banned=barred.banned_until > now,
            until=barred.end_of_ban(now),
            companions=await past.personal.companions(player_id, lobby.id),
        )

    @routes.post("/tables/{table}/void")
    async def void_table(
        table: TableInPath, lobby: Annotated[Lobby | None, Depends(callers.lobby_or_operator)]
    ) -> LobbyTable | TableSnapshot:
        """Takes an ended game out of ratings, statistics, seasons and standings."""
        voided = await past.voiding.void(table, lobby)
        log.info("table_voided", table=table, lobby=lobby.id if lobby else None)
        return lobby_table_of(voided, lobby.id) if lobby else snapshot_of(voided)

    return routes
