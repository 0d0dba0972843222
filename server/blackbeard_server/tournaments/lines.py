"""A line of the standings as it is stored: text that sorts with the best first."""

import struct
from typing import NamedTuple

_ONES = 2**64 - 1


class Line(NamedTuple):
    percent: float
    player: str
    rank: int
    deals: int
    points: int
    generation: int

    @property
    def cursor(self) -> str:
        # Floats that are not negative sort as their bits do.
        return f"{_ONES - int.from_bytes(struct.pack('>d', self.percent)):016x}:{self.player}"

    def encode(self) -> str:
        return f"{self.cursor}:{self.rank}:{self.deals}:{self.points}:{self.generation}"

    @classmethod
    def decode(cls, stored: bytes) -> "Line":
        order, player, *numbers = stored.decode().split(":")
        [percent] = struct.unpack(">d", (_ONES - int(order, 16)).to_bytes(8))
        return cls(percent, player, *map(int, numbers[:4]))


def following(cursor: str) -> str:
    """Sorts after the line of that cursor, and before the next."""
    return cursor and f"{cursor};"
