"""Who sits where in a live tournament's next game. It is pure: its chance is passed in.

There are as few tables as will hold everyone, with the bots spread evenly. Everyone starts one
seat on from their last. Then two at a time change places, whenever that makes nothing worse.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import permutations
from random import Random

Row = list[str | None]
"""A table's players by seat, with None for a bot."""

# What is avoided, worst first.
_SAME_SEAT = 10_000
_BLOCKED = 500
_MET = 4
_HELD = 1

_TRIES_EACH = 300
_MOST_TRIES = 30_000


class _Past:
    def __init__(self, earlier: Iterable[Sequence[str | None]], seats: int) -> None:
        self.last_seat: dict[str, int] = {}
        self.held: dict[str, list[int]] = defaultdict(lambda: [0] * seats)
        self.friction: dict[str, Counter[str | None]] = defaultdict(Counter)
        """What it costs to seat each two together."""
        for row in earlier:
            for seat, player in enumerate(row):
                if player:
                    self.last_seat[player] = seat
                    self.held[player][seat] += 1
            for one, other in permutations(filter(None, row), 2):
                # A third meeting is worse than two second ones.
                self.friction[one][other] = 2 * self.friction[one][other] + _MET

    def cost(self, player: str | None, seat: int, row: Row) -> int:
        if player is None:
            return 0
        held, friction = self.held[player], self.friction[player]
        own = _SAME_SEAT * (self.last_seat.get(player) == seat) + _HELD * (held[seat] - min(held))
        return own + sum([friction.get(other, 0) for other in row])


def seat_game(
    players: Sequence[str],
    seats: int,
    earlier: Iterable[Sequence[str | None]],
    blocks: Mapping[str, Collection[str]],
    chance: Random,
) -> list[Row]:
    """`earlier` has the tables of the games so far, oldest first."""
    past, present = _Past(earlier, seats), set(players)
    for player, blocked in blocks.items():
        for other in present.intersection(blocked):
            past.friction[player][other] += _BLOCKED
            past.friction[other][player] += _BLOCKED
    rows = _one_seat_on(chance.sample(players, len(players)), seats, past)
    _improve(rows, past, chance, min(_TRIES_EACH * len(players), _MOST_TRIES))
    return rows


def _one_seat_on(players: list[str], seats: int, past: _Past) -> list[Row]:
    rows: list[Row] = [[None] * seats for _ in range(-(-len(players) // seats))]
    columns: list[list[str]] = [[] for _ in range(seats)]
    spare = []
    for player in players:
        last = past.last_seat.get(player)
        if last is not None and len(column := columns[(last + 1) % seats]) < len(rows):
            column.append(player)
        else:
            spare.append(player)
    for player in spare:
        min(columns, key=len).append(player)
    placed = 0  # Going round the tables fills them evenly.
    for seat, column in enumerate(columns):
        for player in column:
            rows[placed % len(rows)][seat] = player
            placed += 1
    return rows


def _improve(rows: list[Row], past: _Past, chance: Random, tries: int) -> None:
    places = [(row, seat) for row in rows for seat in range(len(row))]
    while tries > 0:
        unhappy = [(row, seat) for row, seat in places if past.cost(row[seat], seat, row)]
        if not unhappy:
            return
        for row, seat in unhappy:
            _try_swap(row, seat, *chance.choice(places), past)
        tries -= len(unhappy) + len(places) // 4


def _try_swap(row: Row, seat: int, other: Row, place: int, past: _Past) -> None:
    # A bot may change tables only for one that has fewer.
    if row[seat] is None:
        return
    if other[place] is None and other is not row and other.count(None) <= row.count(None):
        return
    before = past.cost(row[seat], seat, row) + past.cost(other[place], place, other)
    row[seat], other[place] = other[place], row[seat]
    if past.cost(row[seat], seat, row) + past.cost(other[place], place, other) > before:
        row[seat], other[place] = other[place], row[seat]
