"""Who is asking, and whether they ask too often. Each node keeps its own count."""

from fastapi import Request

from blackbeard_protocol.errors import Refusal
from blackbeard_server.process.parts import Runtime
from blackbeard_server.store.lobbies import Lobby
from blackbeard_server.support.addresses import client_address, source_of
from blackbeard_server.support.rates import Buckets

_BURST_SECONDS = 5
_HOW = "Send the key from `blackbeard lobby add` as `Authorization: Bearer KEY`."


class Callers:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._rate = rate = runtime.settings.http_requests_per_second
        self._buckets = Buckets(rate, rate * _BURST_SECONDS, runtime.clock)

    async def lobby(self, request: Request) -> Lobby:
        lobby = await self.anyone(request)
        if lobby is None:
            raise Refusal("invalid_token", f"This route is for lobbies. {_HOW}", "Authorization")
        return lobby

    async def anyone(self, request: Request) -> Lobby | None:
        """The lobby that asks; None for the public."""
        scheme, _, key = request.headers.get("authorization", "").strip().partition(" ")
        bearer = scheme.lower() == "bearer"
        if bearer and (lobby := await self._runtime.lobbies.with_key(key.strip())):
            self._count(lobby.id, "lobby")
            return lobby
        if source := self._source(request):
            self._count(source, "address")
        # Browsers send on the Basic password of a proxy in front, which is not meant for us.
        if scheme and scheme.lower() != "basic":
            message = f"That is no lobby's key, or it was rotated. {_HOW}"
            raise Refusal("invalid_token", message, "Authorization")
        return None

    def _source(self, request: Request) -> str | None:
        if request.client is None:
            return None
        hops = request.headers.getlist("x-forwarded-for")
        proxies = self._runtime.settings.trusted_proxies
        return source_of(client_address(request.client.host, hops, proxies))

    def _count(self, caller: str, kind: str) -> None:
        if wait := self._buckets.take(caller):
            message = f"Your {kind} may send {self._rate} requests a second."
            raise Refusal("rate_limited", message, retry_after_ms=wait)
