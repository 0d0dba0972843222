"""The OpenAPI document. Routes read their own requests, so each declares what it `takes`."""

from functools import cache
from importlib.metadata import version
from typing import Any, Literal, get_args

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel

from blackbeard_protocol.notices import Notice
from blackbeard_protocol.replies import Problem

Schema = dict[str, Any]

_REF = "#/components/schemas/{model}"
_KEY_SCHEME = {"type": "http", "scheme": "bearer", "description": "From `blackbeard lobby add`."}
_SIGNATURE_HEADERS = {
    "webhook-id": "The notice's `id`.",
    "webhook-timestamp": "When this attempt was made, in seconds since the epoch.",
    "webhook-signature": "As Standard Webhooks specifies.",
}


def takes(
    key: Literal["required", "optional"],
    body: type[BaseModel] | None = None,
    query: type[BaseModel] | None = None,
) -> Schema:
    """A route's `openapi_extra`."""
    extra: Schema = {"security": [{"lobbyKey": []}] + ([{}] if key == "optional" else [])}
    if body:
        extra["requestBody"] = {"required": True, "content": _json(body.__name__)}
        extra["x-schemas"] = _schemas_for(body)
    if query:
        extra["parameters"] = [
            {"name": name, "in": "query", "description": field.pop("description"), "schema": field}
            for name, field in query.model_json_schema()["properties"].items()
        ]
    return extra


def add_openapi(app: FastAPI) -> None:
    document = cache(lambda: _describe(app))

    @app.get("/v1/openapi.json", tags=["contract"])
    async def get_openapi() -> Schema:
        """This document."""
        return document()


def _describe(app: FastAPI) -> Schema:
    document = get_openapi(
        title="Blackbeard",
        version=version("blackbeard"),
        description="The HTTP routes. Games are played on the websocket: see /v1/asyncapi.json.",
        routes=app.routes,
    )
    schemas = document["components"]["schemas"] | _schemas_for(Problem)
    for path in document["paths"].values():
        for operation in path.values():
            schemas |= operation.pop("x-schemas", {})
            # FastAPI's own validation never runs, so its answer is never given.
            operation["responses"].pop("422", None)
            refusal = {"description": "A refusal", "content": _json(Problem.__name__)}
            operation["responses"]["default"] = refusal
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    document["components"] = {"schemas": schemas, "securitySchemes": {"lobbyKey": _KEY_SCHEME}}
    document["webhooks"] = {
        notice.model_fields["type"].default: {"post": _webhook(notice)}
        for notice in get_args(Notice)
    }
    return document


def _webhook(notice: type[BaseModel]) -> Schema:
    return {
        "description": notice.__doc__,
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": text}
            | {"schema": {"type": "string"}}
            for name, text in _SIGNATURE_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": _json(notice.__name__)},
        "responses": {"2XX": {"description": "Taken. After any other answer it is sent again."}},
    }


def _schemas_for(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema(ref_template=_REF)
    return {**schema.pop("$defs", {}), model.__name__: schema}


def _json(name: str) -> Schema:
    return {"application/json": {"schema": {"$ref": _REF.format(model=name)}}}
