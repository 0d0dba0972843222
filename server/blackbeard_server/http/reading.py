"""Reads bodies and queries as the websocket reads frames, with the same refusals."""

import asyncio

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.reading import Model, read_model, read_object

BODY_BYTES = 32 * 1024
_BODY_SECONDS = 10


async def read_body(request: Request, model: type[Model]) -> Model:
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > BODY_BYTES:
                    raise HTTPException(413, f"A body may have {BODY_BYTES} bytes at most.")
    except (TimeoutError, ClientDisconnect):
        message = f"The whole body did not arrive in {_BODY_SECONDS} seconds."
        raise Refusal("invalid_request", message) from None
    return read_model(model, read_object(body))


def read_query(request: Request, model: type[Model]) -> Model:
    query = request.query_params
    for name in model.model_fields:
        if len(query.getlist(name)) > 1:
            raise Refusal("invalid_request", f"`{name}` may be given only once.", name)
    # A client that has no cursor yet may well send `after=`.
    return read_model(model, {name: value.strip() or None for name, value in query.items()})


def read_table_id(text: str) -> str:
    return text.strip().upper()
