"""Serves the browser client, and the JavaScript library that it imports."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

_PACKAGE = Path(__file__).parents[1]
# A wheel holds its own copy. An editable install reads the checkout.
_CLIENTS = (
    _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1] / "clients"
)

_POLICY = (
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "object-src 'none'",
    # With no policy to make trusted HTML, no text can ever be parsed as markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    # Checked on each load, so that an upgrade never mixes old modules with new.
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_HEADERS)
        return response


def add_web_client(app: FastAPI) -> None:
    # Some systems map these wrongly or not at all, and a browser runs no module of another type.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    web = _Files(directory=_CLIENTS / "web")

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await web.get_response("index.html", request.scope)

    # Laid out as in the checkout, so that the same relative imports work in both.
    app.mount("/static/web", web)
    app.mount("/static/js/src", _Files(directory=_CLIENTS / "js" / "src"))
