"""What happened at a table, besides its cards."""

from typing import Annotated, Literal

from blackbeard_protocol.base import OpenEnum, Outbound

Happening = Literal[
    "created",
    "joined",
    "left",
    "removed",
    "connected",
    "disconnected",
    "host_changed",
    "started",
    "timeout",
    "autopilot_on",
    "autopilot_off",
    "fresh_clock",
    "paused",
    "resumed",
    "watched",
    "ended",
]


class TimelineItem(Outbound):
    """One thing that happened."""

    at: int
    """When, in server milliseconds."""
    type: Annotated[str, OpenEnum(Happening)]
    """What. `fresh_clock` follows a deadline that passed in an outage.

    `watched` is for the first spectator.
    """
    seat: int | None
    """To whom; null if to the whole table."""


class Timeline(Outbound):
    """A table's story. It names no card and no player."""

    items: list[TimelineItem]
    """Oldest first. Of over 500, the first 100 and the newest 400."""
