"""The stored form of a timeline: a field of its table's hash, so that the two expire together.

Every item has the same width, and `lua/commit.lua` bounds the field by counting characters.
"""

from collections.abc import Iterable
from string import ascii_lowercase

from blackbeard_protocol.timeline import Happening, Timeline, TimelineItem
from blackbeard_server.table.timeline import Item

_WIDTH = 13

# This order is part of the stored format.
_HAPPENINGS: tuple[Happening, ...] = (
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
    "ended",
    "watched",
)
_LETTERS = dict(zip(_HAPPENINGS, ascii_lowercase, strict=False))
_BY_LETTER = {letter: happening for happening, letter in _LETTERS.items()}


def pack(items: Iterable[Item], now: int) -> str:
    return "".join(
        f"{now:011x}{_LETTERS[i.type]}{'-' if i.seat is None else i.seat}" for i in items
    )


def unpack(packed: str) -> Timeline:
    """Leaves out the kinds of item that a later release added."""
    items = (packed[start : start + _WIDTH] for start in range(0, len(packed), _WIDTH))
    return Timeline(
        items=[
            TimelineItem(at=int(item[:-2], 16), type=type, seat=_seat(item[-1]))
            for item in items
            if (type := _BY_LETTER.get(item[-2]))
        ]
    )


def _seat(digit: str) -> int | None:
    return None if digit == "-" else int(digit)
