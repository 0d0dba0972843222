"""The HTTP application."""

from fastapi import FastAPI

from blackbeard_server.http.callers import Callers
from blackbeard_server.http.contract import contract_routes
from blackbeard_server.http.errors import add_error_handlers
from blackbeard_server.http.health import operator_routes
from blackbeard_server.http.lobby import lobby_routes
from blackbeard_server.http.middleware import Middleware
from blackbeard_server.http.openapi import add_openapi
from blackbeard_server.http.tables import table_routes
from blackbeard_server.http.web import add_web_client
from blackbeard_server.process.parts import Runtime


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
