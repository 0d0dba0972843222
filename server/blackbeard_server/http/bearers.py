"""Which player is asking."""

from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.http.callers import Callers, authorization_of
from blackbeard_server.lobbies.identity import lobby_id_in
from blackbeard_server.lobbies.lobbies import Lobbies, lobby_gone
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.newcomers import Newcomers
from blackbeard_server.players.tokens import Tokens
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.support.work import Work
from blackbeard_server.table.state import Player

_HOW = "Send the `token` of `welcome` as `Authorization: Bearer TOKEN`."

# Only for the OpenAPI document, like the lobby's key.
_PlayerToken = Annotated[
    object,
    Depends(HTTPBearer(scheme_name="playerToken", description="From `welcome`.", auto_error=False)),
]


class Bearer(NamedTuple):
    token: str
    player: Player
    profile: Profile
    """It has the token's name and lobby, even if nothing is stored."""
    source: str | None = None
    """What their address counts as."""


class Bearers:
    """Each public method but `admit_other` is a dependency for routes."""

    def __init__(
        self,
        callers: Callers,
        tokens: Tokens,
        accounts: Accounts,
        lobbies: Lobbies,
        work: Work,
        newcomers: Newcomers,
    ) -> None:
        self._callers = callers
        self._tokens = tokens
        self._accounts = accounts
        self._lobbies = lobbies
        self._work = work
        self._newcomers = newcomers

    async def player(self, request: Request, _: _PlayerToken = None) -> Bearer:
        return await self._bearer(request, self._accounts.identify)

    async def storing_nothing(self, request: Request, _: _PlayerToken = None) -> Bearer:
        """For a route that is no GET, and yet makes no newcomer of a guest."""
        return await self._bearer(request, self._accounts.identify, stores=False)

    async def even_banned(self, request: Request, _: _PlayerToken = None) -> Bearer:
        return await self._bearer(request, self._accounts.identify_despite_ban)

    async def erasing(self, request: Request, _: _PlayerToken = None) -> Bearer:
        bearer = await self.even_banned(request)
        await self._lobbies.check_self_erasure(bearer.player)
        return bearer

    async def signing_out(self, request: Request, _: _PlayerToken = None) -> Bearer:
        """Its token may be void, if this repeats the sign-out that voided it."""
        digest = sign_out_digest(request)
        return await self._bearer(
            request, partial(self._accounts.identify_signing_out, digest=digest)
        )

    async def player_or_lobby(
        self, request: Request, _: _PlayerToken = None
    ) -> Bearer | Lobby | None:
        """None for the public."""
        credential = _credential(request)
        if credential and not lobby_id_in(credential):
            return await self.player(request)
        return await self._callers.anyone(request)

    async def _bearer(
        self,
        request: Request,
        identify: Callable[[Player], Awaitable[Profile]],
        stores: bool = True,
    ) -> Bearer:
        source = await self._callers.address(request)
        token = _credential(request)
        if not token or lobby_id_in(token):
            raise Refusal("invalid_token", f"This route is for players. {_HOW}", "Authorization")
        try:
            player = self._tokens.read(token)
            self._work.check_player(player.id)
            if player.lobby is not None and not await self._lobbies.exists(player.lobby):
                raise lobby_gone()
            profile = await identify(player)
        except Refusal as refusal:
            refusal.field = refusal.field and "Authorization"
            raise
        if stores and request.method != "GET" and player.lobby is None:
            await self._newcomers.admit(profile, source)
        if profile.name is not None:
            player = replace(player, name=profile.name, avatar=profile.avatar)
        own = {"name": player.name, "lobby": player.lobby, "external_id": player.external_id}
        return Bearer(token, player, replace(profile, avatar=player.avatar, **own), source)

    async def admit_other(self, request: Request, other: Profile) -> None:
        """For a route that leaves something with another player, whose id may be made up."""
        await self._newcomers.admit(other, self._callers.source(request))


def sign_out_digest(request: Request) -> str:
    """Of the token and its `Idempotency-Key`; empty without one."""
    key = request.headers.get("idempotency-key", "").strip()
    return sha256(f"{_credential(request)} {key}".encode()).hexdigest()[:32] if key else ""


def _credential(request: Request) -> str:
    scheme, credential = authorization_of(request)
    return credential if scheme == "bearer" else ""
