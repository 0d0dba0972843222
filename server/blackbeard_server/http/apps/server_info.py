"""What an app may ask before it connects."""

from fastapi import APIRouter, Depends

from blackbeard_protocol.reaching import ServerInfo, SignInProvider
from blackbeard_server.context import Context
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import router
from blackbeard_server.push.wiring import PushParts
from blackbeard_server.support.version import VERSION


def server_routes(context: Context, callers: Callers, push: PushParts) -> APIRouter:
    routes = router("contract")

    @routes.get("/server", dependencies=[Depends(callers.address)])
    async def get_server() -> ServerInfo:
        """This server's release, features, push services and sign-in providers."""
        return ServerInfo(
            version=VERSION,
            features=context.features(),
            push=push.info(),
            sign_in=[SignInProvider.model_validate(p) for p in context.settings.sign_in or ()],
        )

    return routes
