"""A table's link, and the files with which an app claims such links."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from blackbeard_server.support.settings import Settings

# The client's addresses are relative to its page, so it cannot run one folder down. A chat's
# crawler would follow a redirect, but runs no script, and so reads this page.
_SCRIPT = 'location.replace(document.links[0].href + location.hash.replace("#", "&"))'
_SCRIPT_HASH = b64encode(sha256(_SCRIPT.encode()).digest()).decode()
_PAGE = """<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="dark" />
    <meta name="robots" content="noindex" />
    <title>Blackbeard: table {table}</title>
    <meta property="og:type" content="website" />
    <meta property="og:site_name" content="Blackbeard" />
    <meta property="og:title" content="Blackbeard: table {table}" />
    <meta property="og:description" content="Join me for a game of cards." />
    <meta property="og:url" content="{site}/t/{table}" />
    <meta property="og:image" content="{site}/static/web/art/icon-512.png" />
    <meta name="twitter:card" content="summary" />
    <link rel="icon" href="{up}static/web/art/favicon.svg" />
  </head>
  <body>
    <a href="{up}#table={table}">Blackbeard: table {table}</a>
    <script>{script}</script>
  </body>
</html>
"""


def link_routes(settings: Settings) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    ancestors = " ".join(settings.frame_ancestors) or "'none'"
    headers = {
        "Content-Security-Policy": f"default-src 'self'; script-src 'sha256-{_SCRIPT_HASH}'; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {ancestors}",
        "Referrer-Policy": "no-referrer",
    }

    @routes.get("/t/{table}")
    @routes.get("/t/{table}/")
    async def table_link(table: str, request: Request) -> Response:
        """It reads nothing, so a preview tells a chat's server nothing of the table."""
        # A link in a sentence may have taken a full stop or a bracket along.
        table = "".join(c for c in table if c.isascii() and c.isalnum()).upper()
        if not 1 <= len(table) <= 64:
            raise HTTPException(404)
        site = escape(settings.public_url or str(request.base_url).rstrip("/"))
        up = "../../" if request.scope["path"].endswith("/") else "../"
        page = _PAGE.format(table=table, site=site, up=up, script=_SCRIPT)
        return HTMLResponse(page, headers=headers)

    if settings.well_known_dir:
        files = StaticFiles(directory=settings.well_known_dir)

        @routes.get("/.well-known/{path:path}")
        async def well_known(path: str, request: Request) -> Response:
            if any(part.startswith(".") for part in PurePosixPath(path).parts):
                raise HTTPException(404)
            response = await files.get_response(path, request.scope)
            if path == "apple-app-site-association" or path.endswith(".json"):
                response.headers["Content-Type"] = "application/json"
            response.headers["Cache-Control"] = "no-cache"
            return response

    return routes
