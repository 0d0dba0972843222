"""Carries an ended table into the history, statistics and rating of each person at it."""

import asyncio

from blackbeard_server.game import score
from blackbeard_server.store.players.histories import Histories, PastGame
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.rating import points_of
from blackbeard_server.table.state import Table
from blackbeard_server.table.statistics import statistics_of


class Results:
    def __init__(self, histories: Histories, clock: Clock) -> None:
        self._histories = histories
        self._clock = clock

    async def count(self, table: Table) -> None:
        """It is safe to repeat, from any node, and at the same time."""
        now, sums = self._clock.now(), statistics_of(table)
        changes = table.rating_changes or [None] * len(table.seats)
        await asyncio.gather(
            *(
                self._histories.add(seat.player, now, _past(table, n), sums[n], changes[n])
                for n, seat in enumerate(table.seats)
                if seat.player and seat.is_person
            )
        )


def _past(table: Table, own: int) -> PastGame:
    seats = table.seats
    people = [seat.player.id if seat.player and seat.is_person else None for seat in seats]
    return PastGame(
        table.id,
        table.created_at,
        table.started_at,
        table.since,
        own,
        table.game.round if table.game else 0,
        [None if number == own else person for number, person in enumerate(people)],
        {number: seat.bot for number, seat in enumerate(seats) if seat.bot},
        score.totals(table.game.scores if table.game else (), len(seats)),
        str(table.end_reason),
        table.end_cause,
        points_of(table),
    )
