"""Points and places."""

from collections.abc import Iterable, Sequence

from blackbeard_server.game.trick import TakenTrick


def points_by_seat(tricks: Iterable[TakenTrick], seats: int) -> list[int]:
    points = [0] * seats
    for trick in tricks:
        points[trick.taker] += trick.points
    return points


def totals(scores: Sequence[Sequence[int]], seats: int) -> list[int]:
    return [sum(row[seat] for row in scores) for seat in range(seats)]


def places(totals: Sequence[int]) -> list[int]:
    """The lowest total is first, and equal totals share a place: 1, 1, 3."""
    return [1 + sum(other < total for other in totals) for total in totals]
