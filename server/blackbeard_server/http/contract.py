"""The websocket's contract, for code generators and documentation tools."""

from collections.abc import Callable
from functools import cache

from fastapi import APIRouter, Response

from blackbeard_protocol.asyncapi import asyncapi
from blackbeard_protocol.schema import Schema, as_text, json_schema


def contract_routes() -> APIRouter:
    router = APIRouter(tags=["contract"])

    @router.get("/v1/schema.json")
    async def get_schema() -> Response:
        """Every websocket frame as JSON Schema, under `ClientMessage` and `ServerMessage`."""
        return Response(_text(json_schema), media_type="application/json")

    @router.get("/v1/asyncapi.json")
    async def get_asyncapi() -> Response:
        """The websocket as AsyncAPI 3."""
        return Response(_text(asyncapi), media_type="application/json")

    return router


@cache
def _text(generate: Callable[[], Schema]) -> str:
    return as_text(generate())
