"""Carries an ended table into the history, statistics and rating of each person at it."""

import asyncio

from blackbeard_server.game import score
from blackbeard_server.store.players.histories import Histories, PastGame
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.forfeits import forfeits_of
from blackbeard_server.table.rating import change_from, points_of
from blackbeard_server.table.state import Player, Skill, Table
from blackbeard_server.table.statistics import statistics_of


class Results:
    def __init__(self, histories: Histories, profiles: Profiles, clock: Clock) -> None:
        self._profiles = profiles
        self._histories = histories
        self._clock = clock

    async def count(self, table: Table) -> None:
        """It is safe to repeat, from any node, and at the same time."""
        now, sums = self._clock.now(), statistics_of(table)
        people = {n: s.player for n, s in enumerate(table.seats) if s.player and s.is_person}
        skills = await self._skills_of(people) if table.rating_changes else {}

        async def count_for(number: int, player: Player) -> None:
            """A compare-and-set on the rating. It loses only to another of the player's games."""
            game = past_game_of(table, number)
            base = player.skill if table.rating_changes else None
            change = table.rating_changes[number] if table.rating_changes else None
            while base := await self._histories.add(player, now, game, sums[number], change, base):
                change = change_from(table, number, skills | {number: base})

        await asyncio.gather(*(count_for(*person) for person in people.items()))

    async def _skills_of(self, people: dict[int, Player]) -> dict[int, Skill]:
        """By seat, as they stand before this game counts. The erased keep their seats' own."""
        profiles = await self._profiles.read_many(player.id for player in people.values())
        return {
            number: profile.skill
            for number, player in people.items()
            if (profile := profiles[player.id]).erased <= player.generation
        }


def past_game_of(table: Table, own: int) -> PastGame:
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
        forfeits_of(table),
        tournament=table.tournament_id,
        options=table.options,
    )
