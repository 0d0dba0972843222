"""The house rules that a table may choose."""

from typing import Any

from msgspec import Struct


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `Game` and a table's `Options` extend this, so each stores the rules among its own fields.

    Give a new rule a default that plays as before: tables that are already stored lack it.
    """

    joker_then_pirate: str
    next_leader: str = "blackbeard"

    @staticmethod
    def of(source: Any) -> "Rules":
        """The rules among the attributes of any options, stored or on the wire."""
        return Rules(**{name: getattr(source, name) for name in Rules.__struct_fields__})
