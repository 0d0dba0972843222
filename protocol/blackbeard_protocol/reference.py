"""The schema as a Markdown page."""

import json
from typing import get_args

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.errors import REASONS, Reason
from blackbeard_protocol.schema import (
    EVENT_MODELS,
    HTTP_MODELS,
    REQUEST_MODELS,
    SERVER_MODELS,
    Schema,
    json_schema,
    referred_name,
)

_INTRODUCTION = """\
# Message reference

Every message and field of the websocket at `/ws`. The [guide](client-guide.md) shows them in
use, and [the protocol](protocol.md) covers order, clocks and errors.
`./run schema reference` generates this page from the server's models.

A field marked `?` may be left out or null. The server refuses a field that is not listed here,
whereas a client must ignore one. A list of values that ends in "…" may grow.
"""

_BOUNDS = (
    ("minimum", "maximum", ""),
    ("minLength", "maxLength", " characters"),
    ("minItems", "maxItems", " items"),
)
_NOT_LISTED = ("DeltaUpdate", "ViewDelta", "UnknownEvent", "UnknownMessage")


def reference_page() -> str:
    definitions = json_schema()["$defs"]
    sections = {
        title: [model.__name__ for model in models]
        for title, models in (
            ("Requests", REQUEST_MODELS),
            ("Replies and updates", SERVER_MODELS),
            ("Events", EVENT_MODELS),
            ("HTTP bodies", HTTP_MODELS),
        )
    }
    placed = {name for names in sections.values() for name in names}.union(_NOT_LISTED)
    sections["Objects"] = [
        name for name, found in definitions.items() if name not in placed and "properties" in found
    ]
    parts = [_INTRODUCTION]
    for title, names in sections.items():
        parts += [f"## {title}\n", *(_entry(name, definitions) for name in names)]
    return "\n".join([*parts, _reasons()])


def _reasons() -> str:
    lines = ["## Reasons", "", "An error's `reason` is one of these, or null. More may come.", ""]
    lines += ["| reason | code | meaning |", "| --- | --- | --- |"]
    lines += ["| `{}` | `{}` | {} |".format(word, *REASONS[word]) for word in get_args(Reason)]
    return "\n".join(lines) + "\n"


def _entry(name: str, definitions: Schema) -> str:
    definition = definitions[name]
    fields = dict(definition["properties"])
    heading = f"`{fields.pop('type')['const']}`" if "type" in fields else name
    lines = [f"### {heading}", "", definition["description"], ""]
    lines += ["| field | type | meaning |", "| --- | --- | --- |"]
    for field, schema in fields.items():
        required = field in definition.get("required", ())
        # Pydantic drops a field's description if its model's is the same.
        meaning = schema.get("description") or definitions[referred_name(schema)]["description"]
        if not required and not isinstance(schema["default"], dict | None):
            meaning += f" Default: `{json.dumps(schema['default'])}`."
        kind = _kind(schema) if required else _kind(schema).removesuffix(" or null")
        lines.append(f"| `{field}`{'' if required else '?'} | {kind} | {meaning} |")
    return "\n".join(lines) + "\n"


def _kind(schema: Schema) -> str:
    if "$ref" in schema:
        name = referred_name(schema)
        return "[event](#events)" if name == "Event" else f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(_kind(choice) for choice in schema["anyOf"])
    if schema.get("x-known-values") == list(DECK):
        return "card"
    if values := schema.get("enum") or schema.get("x-known-values"):
        listed = ", ".join(f"`{value}`" for value in values)
        return listed if "enum" in schema else f"{listed}, …"
    kind = f"list of {_kind(schema['items'])}" if schema["type"] == "array" else schema["type"]
    return f"{kind}{_bounds(schema)}"


def _bounds(schema: Schema) -> str:
    for least, most, unit in _BOUNDS:
        if most in schema:
            return f" ({schema.get(least, 0)} to {schema[most]}{unit})"
        if least in schema:
            return f" ({schema[least]}{unit} or more)"
    return ""
