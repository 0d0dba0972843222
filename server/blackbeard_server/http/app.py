"""The HTTP application."""

from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from blackbeard_protocol.replies import Problem
from blackbeard_server.http.errors import add_error_handlers
from blackbeard_server.http.middleware import Middleware
from blackbeard_server.http.openapi import add_openapi
from blackbeard_server.http.web import add_web_client


def make_app(*routers: APIRouter) -> FastAPI:
    app = FastAPI(
        title="Blackbeard",
        version=version("blackbeard"),
        description="The HTTP routes. Games are played on the websocket: see /v1/asyncapi.json.",
        responses={"default": {"model": Problem, "description": "A refusal"}},
        openapi_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Middleware)
    add_error_handlers(app)
    for router in routers:
        app.include_router(router)
    add_openapi(app)
    add_web_client(app)
    return app
