"""When a stored table next needs a node, and how long Redis keeps it without one."""

from blackbeard_server.store.tables.tables import Lifetime
from blackbeard_server.table.clock import HOUR, MINUTE, due_at
from blackbeard_server.table.state import Table

_OUTAGE_MS = 30 * 24 * HOUR
"""How long a table that still needs a node outlasts having none at all."""


def expires_at(ended: Table, retention_ms: int) -> int:
    if fixture := ended.tournament:
        return (fixture.unsealed_at or fixture.latest_end + _OUTAGE_MS) + retention_ms
    return ended.since + (0 if ended.discarded else retention_ms)


def lifetime_of(table: Table, now: int, retention_ms: int, owes: bool) -> Lifetime:
    """`owes` says that its outbox has work."""
    due = due_at(table)
    # A node deletes an ended table, to tidy the lists too. Redis's own expiry is the fallback.
    wake_at, spare = (expires_at(table, retention_ms), MINUTE) if due is None else (due, _OUTAGE_MS)
    if table.archiving:
        spare = _OUTAGE_MS  # Only a node can tell that the archive has it.
    if owes:
        return Lifetime(now, max(wake_at - now, 0) + _OUTAGE_MS)
    return Lifetime(wake_at, max(wake_at - now, 0) + spare)
