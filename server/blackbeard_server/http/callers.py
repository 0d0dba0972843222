"""Who is asking, and whether they ask too often. Each node keeps its own count."""

import hmac
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from blackbeard_protocol.errors import Refusal
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support.addresses import client_address, source_of
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.work import waive
from blackbeard_server.table.kinds import Viewer

_BURST_SECONDS = 5
_HOW = "Send the key from `blackbeard lobby add` as `Authorization: Bearer KEY`."

# Only for the OpenAPI document: the library cannot tell a missing header from another scheme's.
_LobbyKey = Annotated[
    object,
    Depends(
        HTTPBearer(
            scheme_name="lobbyKey", description="From `blackbeard lobby add`.", auto_error=False
        )
    ),
]
_AdminToken = Annotated[
    object,
    Depends(
        HTTPBearer(
            scheme_name="adminToken", description="BLACKBEARD_ADMIN_TOKEN.", auto_error=False
        )
    ),
]

OPEN_TO_ALL: dict[str, object] = {"security": [{}]}
"""The `openapi_extra` of a route that may also be used with no key."""


def authorization_of(request: Request) -> tuple[str, str]:
    """The scheme, in lower case, and the credential."""
    scheme, _, credential = request.headers.get("authorization", "").strip().partition(" ")
    return scheme.lower(), credential.strip()


class Onlooker(NamedTuple):
    """Who asks to see a table. With no field set, it is the public."""

    lobby: Lobby | None = None
    operator: bool = False

    @property
    def viewer(self) -> Viewer:
        return Viewer(lobby=self.lobby.id if self.lobby else None, operator=self.operator)


class Callers:
    """Each public method, but the last two, is a dependency for routes."""

    def __init__(self, settings: Settings, clock: Clock, lobbies: Lobbies) -> None:
        self._settings = settings
        self._lobbies = lobbies
        self._rate = rate = settings.http_requests_per_second
        self._buckets = Buckets(rate, rate * _BURST_SECONDS, clock)

    async def lobby(self, request: Request, _: _LobbyKey = None) -> Lobby:
        lobby = await self.anyone(request)
        if lobby is None:
            raise Refusal("invalid_token", f"This route is for lobbies. {_HOW}", "Authorization")
        return lobby

    async def anyone(self, request: Request, _: _LobbyKey = None) -> Lobby | None:
        """The lobby that asks; None for the public."""
        scheme, key = authorization_of(request)
        if scheme == "bearer" and (lobby := await self._lobbies.with_key(key)):
            waive()
            self._count(lobby.id, "lobby")
            return lobby
        await self.address(request)
        # Browsers send on the Basic password of a proxy in front, which is not meant for us.
        if scheme and scheme != "basic":
            message = f"That is no lobby's key, or it was rotated. {_HOW}"
            raise Refusal("invalid_token", message, "Authorization")
        return None

    async def operator(self, request: Request, _: _AdminToken = None) -> str:
        """Where the operator asks from."""
        source = await self.address(request)
        if not self._has_admin_token(request):
            message = "Send BLACKBEARD_ADMIN_TOKEN as `Authorization: Bearer TOKEN`."
            raise Refusal("invalid_token", message, "Authorization")
        return source or "loopback"

    async def lobby_or_operator(
        self, request: Request, _: _LobbyKey = None, __: _AdminToken = None
    ) -> Lobby | None:
        """None for the operator."""
        return None if self._has_admin_token(request) else await self.lobby(request)

    async def onlooker(
        self, request: Request, _: _LobbyKey = None, __: _AdminToken = None
    ) -> Onlooker:
        if self._has_admin_token(request):
            return Onlooker(operator=True)
        return Onlooker(await self.anyone(request))

    async def address(self, request: Request) -> str | None:
        """What the request is counted under; None for loopback, which has no limit."""
        if source := self.source(request):
            self._count(source, "address")
        return source

    async def is_trusted(self, request: Request) -> bool:
        """Whether a lobby or the operator asks."""
        _, key = authorization_of(request)
        return self._has_admin_token(request) or await self._lobbies.with_key(key) is not None

    def source(self, request: Request) -> str | None:
        if request.client is None:
            return None
        hops = request.headers.getlist("x-forwarded-for")
        proxies = self._settings.trusted_proxies
        return source_of(client_address(request.client.host, hops, proxies))

    def _has_admin_token(self, request: Request) -> bool:
        if self._settings.admin_token is None:
            return False
        # Headers are read as Latin-1, so this gives back the bytes that were sent.
        scheme, _, sent = request.headers.get("authorization", "").encode("latin-1").partition(b" ")
        expected = self._settings.admin_token.get_secret_value().encode()
        if found := scheme.lower() == b"bearer" and hmac.compare_digest(sent.strip(), expected):
            waive()
        return found

    def _count(self, caller: str, kind: str) -> None:
        if wait := self._buckets.take(caller):
            message = f"Your {kind} may send {self._rate} requests a second."
            raise Refusal("rate_limited", message, retry_after_ms=wait)
