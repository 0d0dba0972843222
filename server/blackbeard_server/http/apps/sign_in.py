"""Signing in with an identity of Apple's, Google's or another provider's."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from blackbeard_protocol import view
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.players import NewToken
from blackbeard_protocol.reaching import BrowserSignIn, SignInRequest
from blackbeard_server.context import Context
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.callers import Callers, authorization_of
from blackbeard_server.http.reading import router
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.support.providers import APPLE, GOOGLE
from blackbeard_server.support.settings import Settings
from blackbeard_server.table.state import Player

# Neither redeems a code without a secret. Apple answers in the fragment only if no scope is asked.
_FLOWS = {GOOGLE: ("id_token", "openid"), APPLE: ("code id_token", "")}


def require_guests(settings: Settings) -> None:
    if not settings.guests:
        message = "This server has no guests. Get a token from your lobby."
        raise Refusal("forbidden", message, reason="no_guests")


def new_token(players: PlayerParts, guest: Player) -> NewToken:
    named = view.Player.model_validate(guest)
    return NewToken(token=players.tokens.issue(guest), player=named)


def sign_in_routes(
    context: Context, callers: Callers, bearers: Bearers, players: PlayerParts
) -> APIRouter:
    routes, from_address, sign_ins = router("players"), Depends(callers.address), players.sign_ins

    async def guest_of(request: Request) -> Player | None:
        # Browsers send on the Basic password of a proxy in front, which is not meant for us.
        if authorization_of(request)[0] in ("", "basic"):
            return None
        try:
            player = (await bearers.player(request)).player
        except Refusal as refusal:
            if refusal.code == "token_expired":
                refusal.code = "invalid_token"  # The cure is the same: send no bearer.
            raise
        if player.lobby is not None:
            message = "A lobby's user signs in at their lobby. Send a guest's token, or none."
            raise Refusal("invalid_token", message, "Authorization")
        return player

    @routes.post("/sign-in", openapi_extra={"security": [{"playerToken": []}, {}]})
    async def sign_in(
        asked: SignInRequest, request: Request, source: Annotated[str | None, from_address]
    ) -> NewToken:
        """A token for the identity's player. A new identity goes to the bearer, or a new guest."""
        require_guests(context.settings)
        return new_token(players, await sign_ins.sign_in(asked, await guest_of(request), source))

    @routes.get("/sign-in/{provider}", dependencies=[from_address])
    async def get_browser_sign_in(provider: str) -> BrowserSignIn:
        """How a page with no secret gets an ID token from a provider with a `web_client_id`."""
        issuer = sign_ins.issuer(provider)
        if issuer and (client_id := issuer.provider.web_client_id):
            found = await issuer.discover()
            kind, scope = _FLOWS.get(issuer.provider.issuer.rstrip("/"), ("code", "openid"))
            if found.authorization_endpoint:
                return BrowserSignIn(
                    client_id=client_id,
                    authorization_endpoint=found.authorization_endpoint,
                    response_type=kind,
                    scope=scope,
                    token_endpoint=found.token_endpoint if kind == "code" else None,
                )
        raise Refusal("not_found", f"No provider {quoted(provider)} serves browsers.", "provider")

    @routes.delete("/me/sign-ins/{provider}", status_code=204)
    async def unlink_sign_in(provider: str, me: Annotated[Bearer, Depends(bearers.player)]) -> None:
        """That provider's identity no longer leads to the player."""
        await sign_ins.unlink(me.profile, provider)

    return routes
