"""When each card was played: the newest card's time, and the gaps before it as LEB128.

Release 1.0 kept neither, so in a game that began under it they cover only the newest cards.
"""

from blackbeard_server.table.state import Table


def with_card(table: Table, now: int) -> tuple[int, bytes]:
    """`played_at` and `gaps`, once another card has been played."""
    if table.played_at is None:
        return now, b""
    gap, packed = now - table.played_at, []
    if gap < 0:  # Another node's clock was ahead.
        gap, now = 0, table.played_at
    while gap > 127:
        packed.append(gap & 127 | 128)
        gap >>= 7
    packed.append(gap)
    return now, table.gaps + bytes(packed)


def play_times(table: Table) -> list[int | None]:
    """A time for each card of the game, or None where it was not kept."""
    known = []
    if table.played_at is not None:
        known = [table.played_at]
        for gap in reversed(_unpack(table.gaps)):
            known.append(known[-1] - gap)
    cards = table.game.turn if table.game else 0
    return [*[None] * (cards - len(known)), *reversed(known)]


def _unpack(packed: bytes) -> list[int]:
    gaps, gap, shift = [], 0, 0
    for byte in packed:
        gap |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            gaps.append(gap)
            gap = shift = 0
    return gaps
