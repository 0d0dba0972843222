"""The Dart library's `routes.dart`."""

from pydantic import BaseModel

from .route import BANNER, Parameter, Route, camel
from .routes import OWN, SERVER

_TYPES = {
    "string": "String",
    "integer": "int",
    "boolean": "bool",
    "array": "List<Object?>",
    "object": "Map<String, Object?>",
}


def source() -> str:
    return f"""// {BANNER}
// dart format off

import 'caller.dart';
import 'models.dart';
import 'paged.dart';

String _segment(Object value) => Uri.encodeComponent('$value');

/// The routes of a client.
{_class("ServerRoutes", SERVER)}
/// The routes of `client.me`.
{_class("OwnRoutes", OWN)}"""


def _class(name: str, routes: list[Route]) -> str:
    return f"""abstract class {name} {{
  {name}(this._caller);

  final Caller _caller;
{"".join(map(_method, routes))}}}
"""


def _method(route: Route) -> str:
    positional = [f"{_TYPES[p.kind]} {camel(p.name)}" for p in route.in_path]
    key = [Parameter("key")] if route.repeat == "keyed" else []
    named = ", ".join([*map(_named, route.in_query + route.in_body + key), "Future<void>? cancel"])
    parts = [repr(route.method), repr(route.path_with("${_segment(NAME)}", camel_case=True))]
    for part, parameters in (("query", route.in_query), ("body", route.in_body)):
        if parameters:
            fields = ", ".join(f"'{p.name}': {camel(p.name)}" for p in parameters)
            parts.append(f"{part}: {{{fields}}}")
    if key:
        parts.append("key: key")
    if route.token:
        parts.append(f"token: TokenUse.{camel(route.token)}")
    call, model = ", ".join([*parts, "cancel: cancel"]), _type(route.gives)
    gives, value = f"Future<{model}>", f"_caller.ask({call})"
    if route.paged:
        gives = f"Paged<{model}, {_type(route.item)}>"
        value = f"_caller.page({model}.new, (page) => page.{route.part}, {call})"
    elif route.part:
        gives = f"Future<{f'List<{_type(route.item)}>' if route.item else 'String'}>"
        value += f".then({model}.new).then((answer) => answer.{route.part})"
    elif route.gives:
        value += f".then({model}.new)"
    return f"""
{route.comment("  /// ", 80)}
  {gives} {camel(route.name)}({", ".join([*positional, f"{{{named}}}"])}) =>
      {value};
"""


def _named(parameter: Parameter) -> str:
    kind, name = _TYPES[parameter.kind], camel(parameter.name)
    if parameter.default:
        return f"{kind} {name} = '{parameter.default}'"
    return f"required {kind} {name}" if parameter.required else f"{kind}? {name}"


def _type(model: type[BaseModel] | None) -> str:
    return {"Record": "GameRecord"}.get(model.__name__, model.__name__) if model else "void"
