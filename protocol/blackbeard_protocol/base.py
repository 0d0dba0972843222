"""What all wire models share: strict in what the server reads, tolerant in what clients read."""

from dataclasses import dataclass
from typing import Annotated, Any, Union, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    GetCoreSchemaHandler,
    Tag,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

PROTOCOL_VERSION = 1

_GIVEN_BACK = {"id", "metadata"}
"""These come back to their sender exactly as sent, even if empty."""


class Inbound(BaseModel):
    """Read by the server, which refuses an unknown field so that a typo never passes."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        # Cached table ids would outlive their tables, and pin the memory around them.
        cache_strings=False,
    )

    @model_validator(mode="before")
    @classmethod
    def _empty_means_omitted(cls, data: Any) -> Any:
        """Null or "", since Unity and Go have no other way to leave a field out."""
        if not isinstance(data, dict) or not (None in data.values() or "" in data.values()):
            return data
        optional = {name for name, field in cls.model_fields.items() if not field.is_required()}
        optional -= _GIVEN_BACK
        return {k: v for k, v in data.items() if v not in (None, "") or k not in optional}


class Outbound(BaseModel):
    """Read by clients, which ignore the fields that a later server adds."""

    model_config = ConfigDict(
        frozen=True,
        from_attributes=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


@dataclass(frozen=True)
class OpenEnum:
    """Marks a string whose known values are those of a `Literal`. A later server may add more."""

    known: Any

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        known = {"x-known-values": list(get_args(self.known))}
        return core_schema.str_schema(metadata={"pydantic_js_updates": known})


def open_union(known: Any, unknown: type[BaseModel]) -> Any:
    """Tells `known` models apart by `type`, and reads any other type as `unknown`."""
    models = {model.model_fields["type"].default: model for model in get_args(known)}

    def tag(value: Any) -> str:
        name = value.get("type") if isinstance(value, dict) else getattr(value, "type", None)
        return name if isinstance(name, str) and name in models else "unknown"

    tagged = tuple(Annotated[m, Tag(name)] for name, m in (models | {"unknown": unknown}).items())
    return Annotated[Union[tagged], Discriminator(tag)]  # noqa: UP007
