"""The websocket as an AsyncAPI 3 document, written from a client's side."""

import json
from typing import Any

from pydantic import BaseModel

from blackbeard_protocol.base import PROTOCOL_VERSION
from blackbeard_protocol.replies import Error, Ok, Pong, Welcome
from blackbeard_protocol.requests import REQUESTS, Hello, Ping
from blackbeard_protocol.schema import SERVER_MODELS, Schema, json_schema

_CHANNEL = "#/channels/socket"
_ANSWERS: dict[type[BaseModel], type[BaseModel]] = {Hello: Welcome, Ping: Pong}


def asyncapi() -> Schema:
    schemas = json.loads(
        json.dumps(json_schema()["$defs"]).replace('"#/$defs/', '"#/components/schemas/')
    )
    names = [model.__name__ for model in (*REQUESTS.values(), *SERVER_MODELS)] + ["DeltaUpdate"]
    return {
        "asyncapi": "3.0.0",
        "id": "urn:blackbeard:client",
        "info": {
            "title": "Blackbeard",
            "version": str(PROTOCOL_VERSION),
            "description": (
                "What a client sends and receives: one JSON object a frame, told apart by `type`. "
                "It must ignore unknown fields, events, messages, error codes and enum values."
            ),
        },
        "defaultContentType": "application/json",
        "servers": {
            "server": {
                "host": "{host}",
                "protocol": "ws",
                "description": "Use wss where the server is behind TLS.",
                "variables": {"host": {"default": "localhost:8000"}},
            }
        },
        "channels": {
            "socket": {
                "address": "/ws",
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
            }
        },
        "operations": {name: _request(model) for name, model in REQUESTS.items()}
        | {"update": _updates()},
        "components": {
            "messages": {name: _message(name, schemas[name]) for name in names},
            "schemas": schemas,
        },
    }


def _request(model: type[BaseModel]) -> Schema:
    return {
        "action": "send",
        **_on_the_socket(model.__name__),
        "reply": _on_the_socket(_ANSWERS.get(model, Ok).__name__, Error.__name__),
    }


def _updates() -> Schema:
    return {
        "action": "receive",
        "summary": "Each change to a watched table, trouble at one, or news of an unwatched one.",
        **_on_the_socket("Update", "DeltaUpdate", Error.__name__, "Inbox"),
    }


def _on_the_socket(*names: str) -> Schema:
    messages = [{"$ref": f"{_CHANNEL}/messages/{name}"} for name in names]
    return {"channel": {"$ref": _CHANNEL}, "messages": messages}


def _message(name: str, schema: Schema) -> Schema:
    message: dict[str, Any] = {
        "name": schema["properties"]["type"]["const"],
        "title": name,
        "summary": schema["description"],
        "payload": {"$ref": f"#/components/schemas/{name}"},
    }
    for field in ("id", "re"):
        if field in schema["properties"]:
            message["correlationId"] = {"location": f"$message.payload#/{field}"}
    return message
