"""The Python library's `_routes.py`."""

import sys

from pydantic import BaseModel

from .route import BANNER, Parameter, Route, piped
from .routes import OWN, SERVER

_TYPES = {
    "string": "str",
    "integer": "int",
    "boolean": "bool",
    "array": "list[Any]",
    "object": "dict[str, Any]",
}
_RUFF = (sys.executable, "-m", "ruff")
_FILE = "--stdin-filename=clients/python/blackbeard_client/_routes.py"


def source() -> str:
    models = {r.gives for r in SERVER + OWN} | {r.item for r in SERVER + OWN if r.part}
    imports = "".join(f"from {m.__module__} import {m.__name__}\n" for m in models if m)
    text = f'''"""{BANNER}"""

from typing import Any

from blackbeard_client._caller import Caller
from blackbeard_client._http import new_key, segment
from blackbeard_client.paged import Paged
from blackbeard_protocol.base import Outbound
{imports}

class ServerRoutes:
    _caller: Caller
{"".join(map(_method, SERVER))}

class OwnRoutes:
    _caller: Caller
{"".join(map(_method, OWN))}'''
    text = piped(text, *_RUFF, "check", "--quiet", "--select=I,F401", "--fix", _FILE)
    return piped(text, *_RUFF, "format", _FILE)


def _method(route: Route) -> str:
    key = [Parameter("key")] if route.repeat == "keyed" else []
    rest = route.in_query + route.in_body + key
    # A list's `status`, and whatever is required, may be given by position.
    first = route.in_path + [p for p in rest if p.required or p.name == "status"]
    named = [_declared(p) for p in rest if p not in first]
    declared = ["self", *map(_declared, first), *(["*", *named] if named else [])]
    path = route.path_with("{segment(NAME)}", camel_case=False)
    model = _type(route.gives) if route.gives else "Outbound"
    parts = [repr(route.method), f"{'f' * bool(route.in_path)}{path!r}", model]
    for part, parameters in (("query", route.in_query), ("body", route.in_body)):
        if parameters:
            parts.append(f"{part}={{{', '.join(f'{p.name!r}: {p.name}' for p in parameters)}}}")
    if route.token:
        parts.append(f"token={route.token!r}")
    if key:
        parts.append("key=key or new_key()")
    if route.repeat == "never":
        parts.append("attempts=1")
    call = ", ".join(parts)
    kind, gives, body = "async ", _type(route.gives), f"await self._caller.ask({call})"
    if route.paged:
        kind, gives = "", f"Paged[{model}, {_type(route.item)}]"
        body = f"self._caller.page({route.part!r}, {call})"
    elif route.part:
        gives = f"list[{_type(route.item)}]" if route.item else "str"
        body = f"answer = {body}\n        return answer.{route.part}"
    if route.paged or (route.gives and not route.part):
        body = f"return {body}"
    return f'''
    {kind}def {route.name}({", ".join(declared)}) -> {gives}:
        """{route.comment(" " * 8, 94).strip()}"""
        {body}
'''


def _declared(parameter: Parameter) -> str:
    start = f"{parameter.name}: {_TYPES[parameter.kind]}"
    if parameter.default:
        return f"{start} = {parameter.default!r}"
    return start if parameter.required else f"{start} | None = None"


def _type(model: type[BaseModel] | None) -> str:
    return model.__name__ if model else "None"
