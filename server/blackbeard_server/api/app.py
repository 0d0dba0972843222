"""The HTTP application."""

from fastapi import FastAPI

from blackbeard_server.api.callers import Callers
from blackbeard_server.api.contract import contract_routes
from blackbeard_server.api.errors import add_error_handlers
from blackbeard_server.api.lobby import lobby_routes
from blackbeard_server.api.middleware import Middleware
from blackbeard_server.api.openapi import add_openapi
from blackbeard_server.api.operator import operator_routes
from blackbeard_server.api.tables import table_routes
from blackbeard_server.api.web import add_web_client
from blackbeard_server.runtime.runtime import Runtime


def make_app(runtime: Runtime) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Middleware)
    add_error_handlers(app)
    callers = Callers(runtime)
    app.include_router(table_routes(runtime, callers))
    app.include_router(lobby_routes(runtime, callers))
    app.include_router(contract_routes())
    app.include_router(operator_routes(runtime))
    add_openapi(app)
    add_web_client(app)
    return app
