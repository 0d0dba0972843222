"""The one shape of every HTTP error."""

from collections.abc import Mapping
from math import ceil

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from blackbeard_protocol.errors import ErrorCode, Refusal, quoted
from blackbeard_protocol.replies import Problem

_STATUSES: dict[ErrorCode, int] = {
    "invalid_token": 401,
    "forbidden": 403,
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
            refusal = Refusal("not_found", f"There is no route {path}. See /v1/openapi.json.")
        elif error.status_code == 405:
            message = f"{path} does not take {request.method}. See /v1/openapi.json."
            refusal = Refusal("invalid_request", message)
        else:
            refusal = Refusal("invalid_request", error.detail)
        return error_response(refusal, error.status_code, error.headers)


def error_response(
    refusal: Refusal, status: int | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    problem = Problem(
        code=refusal.code,
        message=refusal.message,
        field=refusal.field,
        retry_after_ms=refusal.retry_after_ms,
    )
    status = status or _STATUSES.get(refusal.code, 400)
    response = Response(problem.model_dump_json(), status, headers, "application/json")
    if refusal.retry_after_ms is not None:
        response.headers["Retry-After"] = str(ceil(refusal.retry_after_ms / 1000))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
