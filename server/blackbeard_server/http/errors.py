"""The one shape of every HTTP error."""

from math import ceil

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.routing import Match, Mount

from blackbeard_protocol.errors import ErrorCode, Refusal, quoted
from blackbeard_protocol.replies import Problem
from blackbeard_server.support import metrics

_STATUSES: dict[ErrorCode, int] = {
    "invalid_token": 401,
    "token_expired": 401,
    "forbidden": 403,
    "banned": 403,
    "not_found": 404,
    "table_not_found": 404,
    "wrong_status": 409,
    "key_reused": 409,
    "too_many_tables": 409,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
}


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refuse(_: Request, refusal: Refusal) -> Response:
        return error_response(refusal)

    @app.exception_handler(HTTPException)
    async def reword(request: Request, error: HTTPException) -> Response:
        path = quoted(request.scope["path"])
        if error.status_code == 404:
            message = f"There is no route {path}. See /v1/openapi.json."
            return error_response(Refusal("not_found", message))
        if error.status_code != 405:
            return error_response(Refusal("invalid_request", error.detail), error.status_code)
        allowed = ", ".join(_methods_for(request))
        message = f"{path} takes {allowed}, not {request.method}."
        response = error_response(Refusal("invalid_request", message), 405)
        response.headers["Allow"] = allowed
        return response


def error_response(refusal: Refusal, status: int | None = None) -> Response:
    metrics.HTTP_ERRORS.labels(refusal.code).inc()
    problem = Problem(
        code=refusal.code,
        message=refusal.message,
        field=refusal.field,
        retry_after_ms=refusal.retry_after_ms,
        reason=refusal.reason,
        until=refusal.until,
    )
    status = status or _STATUSES.get(refusal.code, 400)
    response = Response(problem.model_dump_json(), status, media_type="application/json")
    if refusal.retry_after_ms is not None:
        response.headers["Retry-After"] = str(ceil(refusal.retry_after_ms / 1000))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _methods_for(request: Request) -> list[str]:
    """The router would name only those of the first route that has the path."""
    routes = [route for route in request.app.routes if not isinstance(route, Mount)]
    return [
        method
        for method in ("GET", "POST", "PUT", "DELETE")
        if any(r.matches({**request.scope, "method": method})[0] is Match.FULL for r in routes)
    ] or ["GET"]
