"""Finds the changes to the contract that would break a client written for an older one."""

import json
import math
import re

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
UNDERSTOOD = {
    *("title", "description", "default", "x-default", "properties", "required", "items", "anyOf"),
    *("enum", "x-known-values", *LOWER_BOUNDS, *UPPER_BOUNDS),
}
"""A change to any other keyword counts as a break."""


def breaks(old, new):
    old, new = old["$defs"], new["$defs"]
    requests = _reachable(old, "ClientMessage")
    found = []
    for name in old:
        found += _compare_definition(name, old, new, name in requests)
    return found + list(_event_clashes(old, new))


def route_breaks(old, new):
    """The same for two OpenAPI documents."""
    found = set()
    for sent in (True, False):
        before, after = _route_parts(old, sent), _route_parts(new, sent)
        every_before = old["components"]["schemas"] | before
        every_after = new["components"]["schemas"] | after
        for name in set().union(*(_reachable(every_before, part) for part in before)):
            found.update(_compare_definition(name, every_before, every_after, sent))
    return sorted(found)


def _route_parts(document, sent):
    """The schemas of what a client sends, or else of what it reads, by their place."""
    parts = {}
    for route, operations in (document["paths"] | document["webhooks"]).items():
        for method, operation in operations.items():
            parameters = operation.get("parameters", [])
            query = {
                "properties": {each["name"]: each["schema"] for each in parameters},
                "required": [each["name"] for each in parameters if each.get("required")],
                "security": operation.get("security"),
            }
            if sent == (route in document["paths"]):  # A webhook's request is read, not sent.
                parts[f"{method} {route}"] = query
                bodies = {"body": operation.get("requestBody", {})}
            else:
                bodies = operation["responses"]
            for place, body in bodies.items():
                for content in body.get("content", {}).values():
                    parts[f"{method} {route} {place}"] = content["schema"]
    return parts


def _reachable(definitions, name):
    referred = set(re.findall(r'"\$ref": "[^"]*/(\w+)"', json.dumps(definitions[name])))
    return {name}.union(*(_reachable(definitions, other) for other in referred))


def _choices(schema):
    """A value's alternatives, by the name of each one's definition or type."""
    return {
        choice.get("$ref", choice.get("type", "anything")).rpartition("/")[2]: choice
        for choice in schema.get("anyOf") or schema.get("oneOf", [schema])
    }


def _compare_definition(name, old, new, sent):
    if name.startswith("Unknown"):
        return
    if name not in new:
        yield f"{name}: removed"
    else:
        yield from _compare(name, old[name], new[name], sent)


def _compare(path, old, new, sent):
    """What a client has `sent` must still be accepted; what it reads must hold no surprise."""
    if sent and _default(old) != _default(new) and not _only_gains_keys(old, new):
        yield f"{path}: has another default"
    before, after = _choices(old), _choices(new)
    open_ended = any(name.startswith("Unknown") for name in before)
    if sent or open_ended:
        lost = (name for name in before.keys() - after.keys() if not name.startswith("Unknown"))
        yield from (f"{path}: can no longer be {name}" for name in lost)
    else:
        yield from (f"{path}: can now be {name}" for name in after.keys() - before.keys())
    for name in before.keys() & after.keys():
        yield from _compare_values(path, before[name], after[name], sent)
        yield from _compare_members(path, before[name], after[name], sent)


def _default(schema):
    return schema.get("default", schema.get("x-default"))


def _only_gains_keys(old, new):
    before, after = _default(old), _default(new)
    return isinstance(before, dict) and isinstance(after, dict) and before.items() <= after.items()


def _compare_values(path, old, new, sent):
    for keyword in (old.keys() | new.keys()) - UNDERSTOOD:
        if keyword == "security" and old[keyword] and new[keyword]:
            # They are alternatives, so one more breaks nobody.
            if any(way not in new[keyword] for way in old[keyword]):
                yield f"{path}: has another security"
        elif old.get(keyword) != new.get(keyword):
            yield f"{path}: has another {keyword}"
    for value in set(old.get("x-known-values", ())) - set(new.get("x-known-values", ())):
        yield f"{path}: lost the value {value}"
    narrow, wide = (old, new) if sent else (new, old)
    fits = (
        ("enum" not in wide or set(narrow.get("enum", [None])) <= set(wide["enum"]))
        and all(wide.get(b, -math.inf) <= narrow.get(b, -math.inf) for b in LOWER_BOUNDS)
        and all(wide.get(b, math.inf) >= narrow.get(b, math.inf) for b in UPPER_BOUNDS)
    )
    if not fits:
        yield f"{path}: {'accepts fewer' if sent else 'may have more'} values"


def _compare_members(path, old, new, sent):
    if "items" in old:
        yield from _compare(f"{path}[]", old["items"], new.get("items", {}), sent)
    for field, before in old.get("properties", {}).items():
        if field in new.get("properties", {}):
            yield from _compare(f"{path}.{field}", before, new["properties"][field], sent)
        else:
            yield f"{path}.{field}: removed"
    was, now = set(old.get("required", ())), set(new.get("required", ()))
    for field in now - was if sent else (was - now).intersection(new.get("properties", ())):
        yield f"{path}.{field}: is now {'required' if sent else 'optional'}"


def _event_clashes(old, new):
    """Generators merge all events into one class, where each field name has just its old types."""
    before = _event_field_types(old)
    for field, types in _event_field_types(new).items():
        if field in before and not types <= before[field]:
            yield f"Event.{field}: has another type in some event"


def _event_field_types(definitions):
    types = {}
    for name in _choices(definitions["Event"]):
        for field, schema in definitions.get(name, {}).get("properties", {}).items():
            for kind, choice in _choices(schema).items():
                types.setdefault(field, set()).add((kind, *_choices(choice.get("items", {}))))
    return types
