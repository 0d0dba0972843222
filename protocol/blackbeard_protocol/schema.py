"""The wire as JSON Schema, shaped so that generated classes are pleasant and outlive a release."""

import json
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from blackbeard_protocol import friends, players, reaching, tournaments
from blackbeard_protocol.archive import Season
from blackbeard_protocol.base import PROTOCOL_VERSION
from blackbeard_protocol.events import Event
from blackbeard_protocol.record import Record
from blackbeard_protocol.replies import Problem, ServerMessage
from blackbeard_protocol.requests import ClientMessage
from blackbeard_protocol.review import Review
from blackbeard_protocol.view import TablePage, TableSnapshot

Schema = dict[str, Any]

REQUEST_MODELS: tuple[type[BaseModel], ...] = get_args(ClientMessage)
SERVER_MODELS: tuple[type[BaseModel], ...] = get_args(ServerMessage)
EVENT_MODELS: tuple[type[BaseModel], ...] = get_args(Event)
HTTP_MODELS: tuple[type[BaseModel], ...] = (
    TableSnapshot,
    TablePage,
    Record,
    Review,
    Problem,
    players.Profile,
    players.OwnProfile,
    players.OwnTablePage,
    players.RecoveryCode,
    players.RecoverRequest,
    players.NewToken,
    players.BlockList,
    players.ReportRequest,
    players.Export,
    players.Leaderboard,
    friends.RecentPlayers,
    friends.FriendList,
    friends.InvitationList,
    Season,
    tournaments.TournamentRequest,
    tournaments.DisqualifyRequest,
    tournaments.TournamentPage,
    tournaments.TournamentStandings,
    tournaments.TournamentDeal,
    reaching.ServerInfo,
    reaching.DeviceRequest,
    reaching.DeviceList,
    reaching.Push,
    reaching.SignInRequest,
    reaching.BrowserSignIn,
)


def json_schema() -> Schema:
    """Every websocket frame, and the HTTP bodies that a player's client reads."""
    definitions = _model_definitions()
    _name_the_unions(definitions)
    _add_deltas(definitions)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Blackbeard protocol {PROTOCOL_VERSION}",
        "description": (
            "One websocket frame. A string with `x-known-values` may gain values, and whatever "
            "the server sends may gain fields."
        ),
        "anyOf": [reference("ClientMessage"), reference("ServerMessage")],
        "$defs": dict(sorted(definitions.items())),
    }


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def referred_name(schema: Schema) -> str:
    """The name of the definition that a `$ref` points at."""
    return str(schema["$ref"]).rpartition("/")[2]


def as_text(document: Schema) -> str:
    """A document as it is committed, printed and served."""
    return json.dumps(document, indent=2) + "\n"


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        # Code generators would make a named type of each titled field.
        return False

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        return value


def _model_definitions() -> dict[str, Schema]:
    wanted: list[tuple[type[BaseModel], JsonSchemaMode]] = []
    wanted += [(model, "validation") for model in REQUEST_MODELS]
    wanted += [(model, "serialization") for model in SERVER_MODELS + HTTP_MODELS]
    definitions: dict[str, Schema] = models_json_schema(wanted, schema_generator=_Generator)[1][
        "$defs"
    ]
    for definition in definitions.values():
        _put_type_first(definition)
        if definition.get("additionalProperties") is False:
            _allow_null_for_omitted(definition)
    return definitions


def _put_type_first(definition: Schema) -> None:
    """The models default their `type`, but a frame must carry it."""
    fields = definition["properties"]
    if "type" in fields:
        fields["type"].pop("default", None)
        definition["properties"] = {"type": fields["type"]} | fields
        definition["required"] = list(dict.fromkeys(["type", *definition.get("required", [])]))


def _allow_null_for_omitted(request: Schema) -> None:
    """The server reads it so, because that is how generated classes write an unset field."""
    for name, field in request["properties"].items():
        if name not in request.get("required", ()) and "anyOf" not in field:
            notes = {key: field.pop(key) for key in ("default", "description") if key in field}
            request["properties"][name] = {"anyOf": [field, {"type": "null"}]} | notes


def _name_the_unions(definitions: dict[str, Schema]) -> None:
    definitions["ClientMessage"] = _union("ClientMessage", "A request.", REQUEST_MODELS)
    for name, description, models, unknown in (
        ("ServerMessage", "A reply or an update.", SERVER_MODELS, "UnknownMessage"),
        ("Event", "One thing that happened.", EVENT_MODELS, "UnknownEvent"),
    ):
        definitions[name] = _union(name, description, models)
        definitions[name]["anyOf"].append(reference(unknown))
        definitions[unknown] = _unknown(unknown, models)
    definitions["Update"]["properties"]["events"]["items"] = reference("Event")


def _union(name: str, description: str, models: tuple[type[BaseModel], ...]) -> Schema:
    members = [reference(model.__name__) for model in models]
    return {"title": name, "description": description, "anyOf": members}


def _unknown(name: str, known: tuple[type[BaseModel], ...]) -> Schema:
    # Without the `not`, a malformed message of a known type would pass as an unknown one.
    types = [model.model_fields["type"].default for model in known]
    return {
        "title": name,
        "description": "Something that a later server added. Ignore it.",
        "type": "object",
        "properties": {"type": {"type": "string", "not": {"enum": types}}},
        "required": ["type"],
    }


def _add_deltas(definitions: dict[str, Schema]) -> None:
    """Deltas get definitions of their own, so that `View` keeps its required fields."""
    view, update = definitions["View"], definitions["Update"]
    fields = update["properties"]
    definitions["ViewDelta"] = {
        "title": "ViewDelta",
        "description": "The fields of a view that changed. Each replaces the client's copy whole.",
        "type": "object",
        "properties": {
            name: {key: value for key, value in field.items() if key != "default"}
            for name, field in view["properties"].items()
        },
    }
    definitions["DeltaUpdate"] = update | {
        "title": "DeltaUpdate",
        "description": "An update as it comes after a `hello` with `deltas`. A resync is whole.",
        "properties": fields
        | {
            "resync": {"type": "boolean", "const": False, "description": "Always false."},
            "view": reference("ViewDelta") | {"description": "The fields that changed."},
        },
    }
    definitions["ServerMessage"]["anyOf"].insert(-1, reference("DeltaUpdate"))
