"""The OpenAPI document: FastAPI's own, with the notices as webhooks."""

from typing import Any, get_args

from fastapi import FastAPI
from pydantic import BaseModel

from blackbeard_protocol.notices import Notice

Schema = dict[str, Any]

_SIGNATURE_HEADERS = {
    "webhook-id": "The notice's `id`.",
    "webhook-timestamp": "When this attempt was made, in seconds since the epoch.",
    "webhook-signature": "As Standard Webhooks specifies.",
}


def add_openapi(app: FastAPI) -> None:
    @app.get("/v1/openapi.json", tags=["contract"])
    async def get_openapi() -> Schema:
        """This document."""
        # FastAPI would describe a webhook's body as a request of ours, with its `type` optional.
        webhooks = {n.model_fields["type"].default: {"post": _webhook(n)} for n in get_args(Notice)}
        return app.openapi() | {"webhooks": webhooks}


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
