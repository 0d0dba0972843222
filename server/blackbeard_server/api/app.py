"""The HTTP application."""

from fastapi import FastAPI
from fastapi.responses import JSONResponse

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.view import TableSnapshot
from blackbeard_server.api.operator import operator_routes
from blackbeard_server.runtime.runtime import Runtime
from blackbeard_server.table.projection import snapshot_of


def make_app(runtime: Runtime) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(operator_routes(runtime))

    @app.get("/v1/tables/{table}")
    async def get_table(table: str) -> TableSnapshot:
        return snapshot_of(await runtime.tables.read(table.strip().upper()))

    @app.exception_handler(Refusal)
    async def refuse(_: object, refusal: Refusal) -> JSONResponse:
        status = {"table_not_found": 404, "forbidden": 403}.get(refusal.code, 503)
        body = {"code": refusal.code, "message": refusal.message, "field": refusal.field}
        return JSONResponse(body, status)

    return app
