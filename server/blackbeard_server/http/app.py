"""The HTTP application."""

from fastapi import APIRouter, FastAPI, Response

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.replies import Problem
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.errors import add_error_handlers, error_response
from blackbeard_server.http.metering import Metering
from blackbeard_server.http.middleware import Middleware
from blackbeard_server.http.web import add_web_client
from blackbeard_server.support.budgets import Budgets
from blackbeard_server.support.version import VERSION


def make_app(callers: Callers, budgets: Budgets, *routers: APIRouter) -> FastAPI:
    app = FastAPI(
        title="Blackbeard",
        version=VERSION,
        description="The HTTP routes. Games are played on the websocket: see /v1/asyncapi.json.",
        responses={"default": {"model": Problem, "description": "A refusal"}},
        openapi_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Metering, callers, budgets)
    app.add_middleware(Middleware)
    add_error_handlers(app)
    for router in routers:
        app.include_router(router)
    app.add_api_route("/ws", _upgrade_required, include_in_schema=False)
    add_web_client(app)
    return app


async def _upgrade_required() -> Response:
    message = (
        "/ws is a websocket, but this request does not ask for one. If your client did, "
        "a proxy may have dropped the headers `Upgrade: websocket` and `Connection: Upgrade`."
    )
    response = error_response(Refusal("invalid_request", message), 426)
    response.headers.update({"Upgrade": "websocket", "Connection": "Upgrade"})
    return response
