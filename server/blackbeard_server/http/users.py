"""What a lobby does with its own users."""

from typing import Annotated

import structlog
from fastapi import APIRouter, Depends

from blackbeard_protocol.lobby import BanRequest, IssuedToken, TokenRequest, UserRequest, UserStatus
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import router
from blackbeard_server.lobbies.blame import blaming
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.lobbies.projection import lobby_player_of
from blackbeard_server.players.tokens import Tokens
from blackbeard_server.players.users import Users
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.support.clock import Clock

log = structlog.get_logger(__name__)


def user_routes(
    callers: Callers, users: Users, profiles: Profiles, tokens: Tokens, clock: Clock
) -> APIRouter:
    routes, with_key = router("lobbies"), Depends(callers.lobby)

    async def outcome(action: str, lobby: Lobby, user_id: str) -> UserStatus:
        profile = await users.under_longest_ban(player_for(lobby, user_id))
        log.info("lobby_action", action=action, lobby=lobby.name, player=profile.id)
        now = clock.now()
        banned = profile.banned_until > now
        return UserStatus(id=user_id, banned=banned, until=profile.end_of_ban(now))

    @routes.post("/tokens")
    async def create_token(asked: TokenRequest, lobby: Annotated[Lobby, with_key]) -> IssuedToken:
        """A token for one of the lobby's own users."""
        user = player_for(lobby, asked.player.id, asked.player.name, asked.player.avatar)
        with blaming("player.id", "banned"):
            player = await users.vouch(user)
        if asked.adopt is not None:
            with blaming("adopt", "banned", "invalid_token", "token_expired"):
                player = await users.adopt(user, tokens.read(asked.adopt))
        token = tokens.issue(player, asked.token_seconds)
        return IssuedToken(token=token, player=lobby_player_of(player, lobby.id))

    @routes.post("/users/ban")
    async def ban_user(asked: BanRequest, lobby: Annotated[Lobby, with_key]) -> UserStatus:
        """Voids a user's tokens, closes their sockets, and refuses them new tokens and seats."""
        await users.ban(player_for(lobby, asked.id), asked.until)
        return await outcome("ban", lobby, asked.id)

    @routes.post("/users/unban")
    async def unban_user(asked: UserRequest, lobby: Annotated[Lobby, with_key]) -> UserStatus:
        """Ends a user's ban. Their old tokens stay void."""
        await users.unban(player_for(lobby, asked.id))
        return await outcome("unban", lobby, asked.id)

    @routes.post("/users/erase")
    async def erase_user(asked: UserRequest, lobby: Annotated[Lobby, with_key]) -> UserStatus:
        """Erases a user, as `DELETE /v1/me` does. A ban stays."""
        await users.erase(player_for(lobby, asked.id))
        return await outcome("erase", lobby, asked.id)

    return routes
