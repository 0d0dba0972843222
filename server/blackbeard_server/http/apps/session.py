"""The web client's cookie. Safari clears a site's script storage after a week, but spares this."""

import hmac
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, Request, Response

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.players import NewToken
from blackbeard_server.context import Context
from blackbeard_server.http.apps.sign_in import new_token, require_guests
from blackbeard_server.http.bearers import Bearers
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import router
from blackbeard_server.players.tokens import Tokens
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.table.state import Player

_COOKIE = "blackbeard_session"
_SECONDS = 365 * 24 * 3600
"""No longer than a profile remembers that its tokens are void."""


def session_routes(
    context: Context, callers: Callers, bearers: Bearers, players: PlayerParts
) -> APIRouter:
    routes, settings = router("players"), context.settings
    # Signed with other secrets than a token is, so that neither passes for the other.
    cookies = Tokens(
        lambda: [hmac.digest(secret, b"session", "sha256") for secret in context.secrets()],
        context.clock,
    )

    async def same_origin(request: Request) -> None:
        if not _is_same_origin(request, settings.public_url):
            raise Refusal("forbidden", "Only this server's own pages may use the session.")
        require_guests(settings)

    def keep(guest: Player, request: Request, response: Response) -> None:
        response.set_cookie(
            _COOKIE,
            cookies.issue(guest, _SECONDS),
            max_age=_SECONDS,
            path=None,  # So it follows this route under any prefix that a proxy adds.
            secure=_is_https(request, settings.public_url),
            httponly=True,
            samesite="strict",
        )

    routes.dependencies.append(Depends(same_origin))

    @routes.put("/session", status_code=204, openapi_extra={"security": [{"playerToken": []}]})
    async def keep_session(request: Request, response: Response) -> None:
        """Sets a cookie that leads back to this guest for a year. For the web client only."""
        player = (await bearers.storing_nothing(request)).player
        if player.lobby is not None:
            message = "Only a guest has a session, and not a lobby's user."
            raise Refusal("forbidden", message, reason="not_guest")
        keep(player, request, response)

    @routes.post("/session", dependencies=[Depends(callers.address)])
    async def resume_session(request: Request, response: Response) -> NewToken:
        """A token for the cookie's guest. It renews the cookie."""
        try:
            guest = cookies.read(request.cookies.get(_COOKIE, ""))
        except Refusal:
            raise Refusal("invalid_token", "This browser has no session.", "Cookie") from None
        # A banned guest is told so at `hello`. Refused here, they would be replaced by a new one.
        profile = await players.accounts.identify_despite_ban(guest)
        guest = profile.player or guest
        keep(guest, request, response)
        return new_token(players, guest)

    return routes


def _is_same_origin(request: Request, public_url: str | None) -> bool:
    """Older browsers send only `Origin`. What sends neither is no browser, and has no victim."""
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        return False
    origin = request.headers.get("origin")
    if origin is None or "sec-fetch-site" in request.headers:
        return True
    own = request.headers.get("host", ""), urlsplit(public_url or "").netloc
    return origin.partition("://")[2].lower() in (host.lower() for host in own if host)


def _is_https(request: Request, public_url: str | None) -> bool:
    """A proxy that ends TLS hides the scheme from us, but the browser names it."""
    if (origin := request.headers.get("origin", "null")) != "null":
        return origin.startswith("https:")
    scheme = request.headers.get("x-forwarded-proto") or public_url or ""
    return scheme.startswith("https")
