"""The OpenAPI document: FastAPI's own, with the webhooks, and fitted to code generators."""

import json
from copy import deepcopy
from functools import lru_cache
from typing import Any, get_args

from fastapi import APIRouter, FastAPI, Request
from pydantic import BaseModel

from blackbeard_protocol.notices import Notice, UnknownNotice

Schema = dict[str, Any]

_SIGNATURE_HEADERS = {
    "webhook-id": "The notice's `id`.",
    "webhook-timestamp": "When this attempt was made, in seconds since the epoch.",
    "webhook-signature": "As Standard Webhooks specifies.",
}


def openapi_routes(public_url: str | None) -> APIRouter:
    routes = APIRouter(tags=["contract"])

    @routes.get("/v1/openapi.json")
    async def get_openapi(request: Request) -> Schema:
        """This document."""
        address = public_url or str(request.base_url).rstrip("/")
        return _document(request.app) | {"servers": [{"url": address}]}

    return routes


@lru_cache(maxsize=1)
def _document(app: FastAPI) -> Schema:
    document = deepcopy(app.openapi())
    schemas = document["components"]["schemas"]
    _move_defaults_aside(schemas)
    _close_the_notices(schemas)
    _show_what_a_key_adds(schemas)
    # FastAPI would describe a webhook's body as a request of ours, with its `type` optional.
    webhooks = {n.model_fields["type"].default: {"post": _webhook(n)} for n in get_args(Notice)}
    return document | {"webhooks": webhooks}


def _move_defaults_aside(schemas: Schema) -> None:
    """Generators take a field that has a `default` for one that a request must hold."""
    for schema in schemas.values():
        for name, field in schema.get("properties", {}).items():
            if "default" in field and name not in schema.get("required", ()):
                field["x-default"] = default = field.pop("default")
                text = f"{field.get('description', '')} Default: {json.dumps(default)}."
                field["description"] = text.strip()


def _close_the_notices(schemas: Schema) -> None:
    """Beside a notice of any `type`, a compiler could not tell the others apart by theirs."""
    unknown = {"$ref": f"#/components/schemas/{UnknownNotice.__name__}"}
    schemas["FeedPage"]["properties"]["items"]["items"]["oneOf"].remove(unknown)
    del schemas[UnknownNotice.__name__]


def _show_what_a_key_adds(schemas: Schema) -> None:
    """A route that anyone may use gives either form, and a field must be in both to be read."""
    for public, keyed, name in (
        ("TableSnapshot", "LobbyTable", "metadata"),
        ("Player", "LobbyPlayer", "external_id"),
    ):
        absent = {"description": "Given only to a lobby, with its key."}
        schemas[public]["properties"][name] = schemas[keyed]["properties"][name] | absent


def _webhook(notice: type[BaseModel]) -> Schema:
    body = {"schema": {"$ref": f"#/components/schemas/{notice.__name__}"}}
    return {
        "description": notice.__doc__,
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": text}
            | {"schema": {"type": "string"}}
            for name, text in _SIGNATURE_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {"2XX": {"description": "Taken. After any other answer it is sent again."}},
    }
