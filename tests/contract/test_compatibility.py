"""The `version-1` files are the contract as first released. They are never edited."""

import json
from pathlib import Path

import pytest

from blackbeard_protocol.schema import json_schema, reference
from tests.contract.compatibility import breaks, route_breaks

RELEASED = Path(__file__).with_name("version-1.json").read_text()
ROUTES = Path(__file__).with_name("version-1-routes.json").read_text()
TEXT, NULL, GONE = {"type": "string"}, {"type": "null"}, object()


def edit(root, edits, separator="/"):
    """Sets the value at each path. A function is given the old value."""
    for path, value in edits.items():
        *parents, last = (int(step) if step.isdigit() else step for step in path.split(separator))
        holder = root
        for step in parents:
            holder = holder[step]
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value(holder[last]) if callable(value) else value


def after(edits):
    schema = json.loads(RELEASED)
    edit(schema["$defs"], edits)
    return breaks(json.loads(RELEASED), schema)


def routes_after(edits):
    document = json.loads(ROUTES)
    edit(document["paths"] | document["components"]["schemas"], edits, " ")
    return route_breaks(json.loads(ROUTES), document)


def plus(item):
    return lambda items: [*items, item]


def minus(item):
    return lambda items: [other for other in items if other != item]


def test_todays_schema_breaks_no_version_1_client():
    assert breaks(json.loads(RELEASED), json_schema()) == []


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        ("Pong", GONE, "Pong: removed"),
        ("ClientMessage/anyOf", minus(reference("Watch")), "ClientMessage: can no longer be Watch"),
        ("Event/anyOf", minus(reference("Emoted")), "Event: can no longer be Emoted"),
        ("Play/properties/type/const", "move", "Play.type: has another const"),
        ("Hello/properties/name", GONE, "Hello.name: removed"),
        ("Hello/required", plus("name"), "Hello.name: is now required"),
        ("Play/properties/id/anyOf", minus(NULL), "Play.id: can no longer be null"),
        ("Play/properties/turn", TEXT, "Play.turn: can no longer be integer"),
        ("Play/properties/turn/minimum", 1, "Play.turn: accepts fewer values"),
        ("Play/properties/turn/maximum", 999, "Play.turn: accepts fewer values"),
        ("Play/properties/table/pattern", "^[A-Z]+$", "Play.table: has another pattern"),
        ("Play/properties/table/enum", ["A"], "Play.table: accepts fewer values"),
        ("Emote/properties/emote/enum", minus("arr"), "Emote.emote: accepts fewer values"),
        ("Start/properties/level/default", "hard", "Start.level: has another default"),
        ("View/properties/totals", GONE, "View.totals: removed"),
        ("View/required", minus("totals"), "View.totals: is now optional"),
        ("View/properties/round", TEXT, "View.round: can now be string"),
        ("View/properties/round", {}, "View.round: can now be anything"),
        ("You/properties/hand/items", {"anyOf": [TEXT, NULL]}, "You.hand[]: can now be null"),
        ("Update/properties/view", reference("ViewDelta"), "Update.view: can now be ViewDelta"),
        (
            "Emoted/properties/emote/x-known-values",
            minus("arr"),
            "Emoted.emote: lost the value arr",
        ),
        ("Record/additionalProperties", False, "Record: has another additionalProperties"),
        ("Emoted/properties/round", TEXT, "Event.round: has another type in some event"),
    ],
)
def test_each_kind_of_break_is_caught(path, value, found):
    assert after({path: value}) == [found]


def test_growth_is_no_break():
    tide = {"type": "object", "properties": {"type": TEXT | {"const": "tide"}, "height": TEXT}}
    growth = {
        "Tide": tide,
        "ClientMessage/anyOf": plus(reference("Tide")),
        "ServerMessage/anyOf": plus(reference("Tide")),
        "Event/anyOf": plus(reference("Tide")),
        "Play/properties/flourish": TEXT,
        "Play/required": minus("turn"),
        "CreateTable/properties/seats/maximum": 8,
        "CreateTable/properties/options/default/tide": "low",
        "Emote/properties/emote/enum": plus("ahoy"),
        "View/properties/tide": TEXT,
        "View/required": plus("tide"),
        "View/description": "Reworded.",
        "Error/properties/code/x-known-values": plus("becalmed"),
    }
    assert after(growth) == []


async def test_todays_routes_break_no_version_1_lobby(server):
    assert route_breaks(json.loads(ROUTES), (await server.get("/v1/openapi.json")).json()) == []


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        ("/v1/tables/{table} delete", GONE, "delete /v1/tables/{table}: removed"),
        ("/v1/tables get security", minus({}), "get /v1/tables: has another security"),
        ("/v1/feed get parameters 1", GONE, "get /v1/feed.limit: removed"),
        ("/v1/feed get parameters 0 required", True, "get /v1/feed.after: is now required"),
        ("/v1/feed get parameters 1 schema maximum", 9, "get /v1/feed.limit: accepts fewer values"),
        ("TokenRequest required", plus("tide"), "TokenRequest.tide: is now required"),
        ("OptionsRequest properties rounds", GONE, "OptionsRequest.rounds: removed"),
        ("Reservation required", minus("seats"), "Reservation.seats: is now optional"),
        ("TableEnded properties metadata", GONE, "TableEnded.metadata: removed"),
        ("Problem properties field", GONE, "Problem.field: removed"),
    ],
)
def test_each_kind_of_break_in_a_route_is_caught(path, value, found):
    assert found in routes_after({path: value})


def test_growth_of_the_routes_is_no_break():
    growth = {
        "/v1/feed get parameters": plus({"name": "tide", "in": "query", "schema": TEXT}),
        "/v1/feed delete": {"responses": {}},
        "LobbyTableRequest properties tide": TEXT,
        "Reservation properties tide": TEXT,
        "Reservation required": plus("tide"),
        "FeedPage properties items items oneOf": plus({"$ref": "#/components/schemas/Tide"}),
    }
    assert routes_after(growth) == []
