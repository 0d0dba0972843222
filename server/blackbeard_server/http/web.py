"""Serves the browser client, and the JavaScript library that it imports."""

import mimetypes
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

_PACKAGE = Path(__file__).parents[1]
# A wheel holds its own copy. An editable install reads the checkout.
_CLIENTS = (
    _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1] / "clients"
)

_POLICY = (
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "object-src 'none'",
    # The one policy names the worker's script. With none to make trusted HTML, no text can ever be
    # parsed as markup.
    "require-trusted-types-for 'script'",
    "trusted-types service-worker",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join((*_POLICY, "frame-ancestors 'none'")),
    # Checked on each load, so that an upgrade never mixes old modules with new.
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _Files(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = super().__call__
        is_text = scope["path"].endswith((".js", ".css", ".svg"))
        await (GZipMiddleware(serve, compresslevel=4) if is_text else serve)(scope, receive, send)

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_HEADERS)
        return response


_WEB = _Files(directory=_CLIENTS / "web")


async def web_page(request: Request, path: str, ancestors: Sequence[str] = ()) -> Response:
    """A page of `clients/web`, which only the `ancestors` may frame."""
    response = await _WEB.get_response(path, request.scope)
    framing = "frame-ancestors " + (" ".join(ancestors) or "'none'")
    response.headers["Content-Security-Policy"] = "; ".join((*_POLICY, framing))
    return response


def web_routes(frame_ancestors: Sequence[str], providers: Callable[[], list[str]]) -> APIRouter:
    """`providers` gives the origins at which the page signs in."""
    routes = APIRouter(include_in_schema=False)

    @routes.get("/")
    async def page(request: Request) -> Response:
        response = await web_page(request, "index.html", frame_ancestors)
        if origins := " ".join(providers()):
            response.headers["Content-Security-Policy"] += f"; connect-src 'self' {origins}"
        return response

    @routes.get("/service-worker.js")
    async def service_worker(request: Request) -> Response:
        """Beside the page, since a worker looks after only its own folder."""
        return await _WEB.get_response("service-worker.js", request.scope)

    @routes.get("/static/embedding.json")
    async def embedding() -> dict[str, Sequence[str]]:
        """Tells a framed page which origins it may post messages to."""
        return {"origins": frame_ancestors}

    return routes


def add_web_client(app: FastAPI) -> None:
    # Some systems map these wrongly or not at all, and a browser runs no module of another type.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    # Laid out as in the checkout, so that the same relative imports work in both.
    app.mount("/static/web", _WEB)
    app.mount("/static/js/src", _Files(directory=_CLIENTS / "js" / "src"))
