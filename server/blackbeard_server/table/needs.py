"""What a node must know of to run a table: its kind, and each option that is not the default."""

from msgspec import NODEFAULT
from msgspec.structs import fields

from blackbeard_server.table.kinds import KINDS, kind_of
from blackbeard_server.table.state import Options, Table

_DEFAULTS = {
    field.name: field.default for field in fields(Options) if field.default is not NODEFAULT
}

KNOWN = frozenset([*(kind.name for kind in KINDS), *_DEFAULTS])
"""To this release."""
KNOWN_TO_ALL = frozenset(["hosted", "quick", "rematch", "lobby", "lesson"])
"""Release 1.1 says nothing of what it knows."""


def needs_of(table: Table) -> set[str]:
    chosen = {name for name, usual in _DEFAULTS.items() if getattr(table.options, name) != usual}
    return (chosen | {kind_of(table).name}) - KNOWN_TO_ALL
