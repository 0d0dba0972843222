"""Takes erased players out of a stored notice."""

from collections.abc import Set
from typing import Any

from msgspec import Raw, json

from blackbeard_server.table.erasure import DELETED_NAME


def redacted(notice: bytes, erased: Set[str]) -> bytes:
    """A player is any object with an `id` and a `name`. The lobby's `metadata` is not read."""
    fields = json.decode(notice, type=dict[str, Raw])
    read = {name: raw if name == "metadata" else json.decode(raw) for name, raw in fields.items()}
    return json.encode(_without(read, erased))


def _without(value: Any, erased: Set[str]) -> Any:
    if isinstance(value, list):
        return [_without(item, erased) for item in value]
    if not isinstance(value, dict):
        return value
    if "name" in value and value.get("id") in erased:
        return dict.fromkeys(value) | {"id": value["id"], "name": DELETED_NAME}
    return {name: _without(inner, erased) for name, inner in value.items()}
