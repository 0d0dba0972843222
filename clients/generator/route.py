"""What the generator needs to know of a route."""

import re
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel

ROOT = Path(__file__).parents[2]
BANNER = "Made from clients/generator/routes.py by .ci/generate. Do not edit."


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Literal["string", "integer", "boolean", "array", "object"] = "string"
    required: bool = False
    default: str | None = None


@dataclass(frozen=True)
class Route:
    name: str
    """In snake case."""
    call: str
    """The method and the path. The path's parameters come first, in their order."""
    about: str
    gives: type[BaseModel] | None = None
    part: str | None = None
    """The one field of the answer to give; in a page, the field that lists the items."""
    query: tuple[Parameter, ...] = ()
    body: type[BaseModel] | None = None
    token: Literal["needed", "if_any"] | None = "needed"
    repeat: Literal["safe", "keyed", "never"] = "safe"
    """A `keyed` route takes a `key`, whose `Idempotency-Key` makes it safe to repeat."""

    @property
    def method(self) -> str:
        return self.call.split()[0]

    @property
    def path(self) -> str:
        return self.call.split()[1]

    @property
    def in_path(self) -> list[Parameter]:
        names = re.findall(r"{(\w+)}", self.path)
        return [Parameter(n, "integer" if n == "number" else "string", True) for n in names]

    @property
    def paged(self) -> bool:
        return self.gives is not None and "next" in self.gives.model_fields

    @property
    def in_query(self) -> list[Parameter]:
        paging = [Parameter("after"), Parameter("limit", "integer")]
        return [*self.query, *(paging if self.paged else [])]

    @property
    def in_body(self) -> list[Parameter]:
        schema = self.body.model_json_schema() if self.body else {}
        return [
            Parameter(name, _kind_of(field), name in schema.get("required", ()))
            for name, field in schema.get("properties", {}).items()
        ]

    @property
    def item(self) -> type[BaseModel] | None:
        """What `part` lists; None if it is a text."""
        assert self.gives is not None
        assert self.part is not None
        listed = get_args(self.gives.model_fields[self.part].annotation)
        return listed[0] if listed else None

    def path_with(self, template: str, *, camel_case: bool) -> str:
        """The path, with each parameter's name put in the template."""
        return re.sub(
            r"{(\w+)}",
            lambda found: template.replace("NAME", camel(found[1]) if camel_case else found[1]),
            self.path,
        )

    def comment(self, prefix: str, width: int) -> str:
        return textwrap.fill(self.about, width, initial_indent=prefix, subsequent_indent=prefix)


def camel(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def piped(text: str, *command: str | Path) -> str:
    """The text after a formatter."""
    return subprocess.check_output(command, input=text, encoding="utf-8", cwd=ROOT)


def _kind_of(field: dict[str, Any]) -> Any:
    return field.get("anyOf", [field])[0].get("type", "object")
