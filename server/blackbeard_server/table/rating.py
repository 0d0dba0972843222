"""Which tables count for ratings, and what an ended one does to each person's."""

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from blackbeard_server.game import score
from blackbeard_server.table import history
from blackbeard_server.table.state import Seat, Skill, Table

NEWCOMER = Skill(1500, 150.0)
PROVISIONAL_GAMES = 10

BOT_RATINGS = {"easy": 1200, "normal": 1500, "hard": 1700}
"""From the arena: 1500 + 400 log10(the odds that it ends a game above a `normal` bot)."""
BOT_MARGIN = 200
"""At a table with a bot, no gain carries anyone further than this above every other seat."""

# This beta gives Elo's scale, where a lead of 400 is odds of ten to one. The model compares each
# pair of seats, so the scale is the same at any size of table.
_MODEL = BradleyTerryFull(beta=400 / log(10) / sqrt(2), tau=3.0)


class RatingChange(NamedTuple):
    points: int
    deviation: float
    """What it becomes."""


def is_rated(table: Table) -> bool:
    """People are seated with their skill only by quick match, or at a lobby's rated table."""
    people = [seat.player for seat in table.seats if seat.player and seat.is_person]
    by_chance = table.host is None and table.rig is None
    return by_chance and bool(people) and all(person.skill for person in people)


def rating_changes(table: Table) -> list[RatingChange | None]:
    """By seat. An abandoned game changes only the ratings of those who walked away."""
    seats = table.seats
    changes: list[RatingChange | None] = [None] * len(seats)
    if table.game is None or table.end_reason in (None, "cancelled") or not is_rated(table):
        return changes
    skills, bots = [_skill_at(seat) for seat in seats], any(seat.bot for seat in seats)
    walkers, last = _walkers(table), len(seats) + 1
    places = score.places(score.totals(table.game.scores, len(seats)))
    places = [last if number in walkers else place for number, place in enumerate(places)]
    if table.end_reason == "finished":
        rated = rate(skills, places, bots)
        changes = [None if seat.bot else each for seat, each in zip(seats, rated, strict=True)]
    for walker in walkers:
        # Alone in last place, or the weaker of two who left would gain by their tie.
        alone = [last + 1 if number == walker else place for number, place in enumerate(places)]
        changes[walker] = rate(skills, alone, bots)[walker]
    return changes


def points_of(changes: Sequence[RatingChange | None]) -> list[int | None]:
    """As `result.rating_changes`."""
    return [change.points if change else None for change in changes] if any(changes) else []


def rate(skills: Sequence[Skill], places: Sequence[int], bots: bool) -> list[RatingChange]:
    teams = [[_MODEL.rating(skill.value, skill.deviation)] for skill in skills]
    changes = []
    for number, [after] in enumerate(_MODEL.rate(teams, ranks=[float(p) for p in places])):
        before = skills[number].value
        points = round(after.mu - before)
        if bots:
            best = max(skill.value for other, skill in enumerate(skills) if other != number)
            points = min(points, max(0, best + BOT_MARGIN - before))
        changes.append(RatingChange(points, round(after.sigma, 2)))
    return changes


def _skill_at(seat: Seat) -> Skill:
    if seat.bot:
        return Skill(BOT_RATINGS[seat.bot], 0.0)
    skill = seat.player.skill if seat.player else None
    assert skill is not None
    return skill


def _walkers(table: Table) -> set[int]:
    assert table.game is not None
    absence: Counter[int] = Counter()
    for play in history.plays(table.history):
        absence[play.seat] += -1 if play.by == "player" else 1
    people = {number: seat for number, seat in enumerate(table.seats) if seat.is_person}
    if table.end_cause == "everyone_left":
        return set(people)
    walkers = {number for number, seat in people.items() if seat.left or absence[number] > 0}
    return walkers | {table.game.seat_to_play} if table.end_cause == "idle" else walkers
