"""The JavaScript library's `routes.js`."""

from pydantic import BaseModel

from .route import BANNER, ROOT, Parameter, Route, camel, piped
from .routes import OWN, SERVER

_TYPES = {"string": "string", "integer": "number"}


def source() -> str:
    text = f"""// {BANNER}

/** @import {{ Caller, Paged }} from "./caller.js" */
/** @import {{ Patience }} from "./patience.js" */
/** @import * as wire from "./protocol.js" */
import {{ Emitter }} from "./emitter.js";

const segment = encodeURIComponent;

/**
 * The routes of a `Client`.
 * @template {{Record<string, unknown>}} Events
 * @extends {{Emitter<Events>}}
 */
export class ServerRoutes extends Emitter {_members(SERVER, "super();")}

/** The routes of `client.me`. */
export class OwnRoutes {_members(OWN, "")}
"""
    package = ROOT / "clients/js"
    prettier = package / "node_modules/.bin/prettier"
    return piped(text, prettier, "--stdin-filepath", package / "src/routes.js")


def _members(routes: list[Route], start: str) -> str:
    return f"""{{
  #caller;

  /** @param {{Caller}} caller */
  constructor(caller) {{ {start} this.#caller = caller; }}
{"".join(map(_method, routes))}}}"""


def _method(route: Route) -> str:
    names = [camel(p.name) for p in route.in_path]
    tags = [f"@param {{{_TYPES[p.kind]}}} {camel(p.name)}" for p in route.in_path]
    parts = [] if route.method == "GET" else [f'method: "{route.method}"']
    if route.body:
        names.append("body")
        tags.append(f"@param {{{_type(route.body)}}} body")
        parts.append("body")
    if query := route.in_query:
        fields = ", ".join(f'{p.name} = "{p.default}"' if p.default else p.name for p in query)
        default, name = ("", "query") if any(p.required for p in query) else (" = {}", "[query]")
        names.append(f"{{ {fields}, ...patience }}{default}")
        tags.append(f"@param {{{{ {', '.join(map(_field, query))} }} & Patience}} {name}")
        parts.append(f"query: {{ {', '.join(p.name for p in query)} }}")
    elif route.repeat == "keyed":
        names.append("{ key, ...patience } = {}")
        tags.append("@param {{ key?: string } & Patience} [options]")
        parts.append("key")
    else:
        names.append("patience = {}")
        tags.append("@param {Patience} [patience]")
    if route.token:
        parts.append(f'token: "{route.token}"')
    path = route.path_with("${segment(NAME)}", camel_case=True)
    call = f"{f'`{path}`' if route.in_path else repr(path)}, {{ {', '.join(parts)} }}, patience"
    gives, kind, value = f"Promise<{_type(route.gives)}>", "", f"this.#caller.ask({call})"
    if route.paged:
        gives = f"Paged<{_type(route.gives)}, {_type(route.item)}>"
        value = f'this.#caller.page("{route.part}", {call})'
    elif route.part:
        gives = f"Promise<{f'{_type(route.item)}[]' if route.item else 'string'}>"
        kind, value = "async ", f"(await {value}).{route.part}"
    notes = "".join(f"   * {tag}\n" for tag in [*tags, f"@returns {{{gives}}}"])
    return f"""
  /**
{route.comment("   * ", 100)}
{notes}   */
  {kind}{camel(route.name)}({", ".join(names)}) {{ return {value}; }}
"""


def _field(parameter: Parameter) -> str:
    kind = "string | null" if parameter.name == "after" else _TYPES[parameter.kind]
    return f"{parameter.name}{'' if parameter.required else '?'}: {kind}"


def _type(model: type[BaseModel] | None) -> str:
    return (
        "wire." + {"Record": "GameRecord"}.get(model.__name__, model.__name__) if model else "void"
    )
