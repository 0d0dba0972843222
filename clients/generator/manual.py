"""The manual's list of the libraries' calls."""

from .route import BANNER, Parameter, Route, camel
from .routes import OWN, SERVER


def source() -> str:
    return f"""<!-- {BANNER} -->

# The libraries' calls

Each of these calls one HTTP route. The names are those of JavaScript and Dart, and Python's are the
same in snake case. [What the libraries share](libraries.md#players) has the rest,
which deal with the token.

What is in braces is named: keyword arguments in Python, named ones in Dart, and in JavaScript an
object with the wire's own names. A call marked *paged* also takes `after` and `limit`, and
[can be iterated](libraries.md#paged-lists).

## On the client

{_table(SERVER)}
## On `client.me`

{_table(OWN)}"""


def _table(routes: list[Route]) -> str:
    return "| call | route | does |\n| --- | --- | --- |\n" + "".join(map(_row, routes))


def _row(route: Route) -> str:
    names = [camel(p.name) for p in route.in_path]
    if named := [*route.query, *route.in_body, *[Parameter("key")] * (route.repeat == "keyed")]:
        names.append(f"{{{', '.join(p.name for p in named)}}}")
    call = f"`{camel(route.name)}({', '.join(names)})`{', *paged*' * route.paged}"
    return f"| {call} | `{route.call}` | {route.about} |\n"
