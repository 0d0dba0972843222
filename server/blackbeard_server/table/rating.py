"""Which tables count for ratings, and what an ended one does to each person's."""

from collections.abc import Mapping, Sequence
from math import log, sqrt

from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from blackbeard_server.game import score
from blackbeard_server.table.forfeits import absentees
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.state import RatingChange, Seat, Skill, Table

NEWCOMER = Skill(1500, 150.0)
PROVISIONAL_GAMES = 10

BOT_RATINGS = {"easy": 1040, "normal": 1500, "hard": 1780}
"""From the arena: 1500 + 400 log10(the odds that it ends a game above a `normal` bot)."""
BOT_MARGIN = 200
"""At a table with a bot, no gain carries anyone further than this above every other seat."""

# This beta gives Elo's scale, where a lead of 400 is odds of ten to one. The model compares each
# pair of seats, so the scale is the same at any size of table. The default gamma keeps ratings
# unsure for longer, and so jumpier, than tests/bench/ranking.py finds any need for.
_MODEL = BradleyTerryFull(beta=400 / log(10) / sqrt(2), tau=5.0, gamma=lambda *_: 1.0)


def is_rated(table: Table) -> bool:
    """People are seated with their skill only by quick match, or at a lobby's rated table."""
    people = [seat.player for seat in table.seats if seat.player and seat.is_person]
    by_chance = kind_of(table).rated and table.host is None
    return by_chance and bool(people) and all(person.skill for person in people)


def note_search(table: Table, number: int, done: bool) -> Table:
    """A bot is rated as the level that chose most of its cards. Forced ones count for neither."""
    seat = table.seats[number]
    if seat.bot is None or not is_rated(table):
        return table
    return table.with_seat(number, searches=seat.searches + (1 if done else -1))


def note_outage(table: Table) -> Table:
    if table.game is None or table.paused_until is not None:
        return table
    turn = table.game.turn
    return table if turn in table.outages else replace(table, outages=(*table.outages, turn))


def rating_changes(table: Table) -> tuple[RatingChange | None, ...]:
    """By seat, or empty. An abandoned game changes only the ratings of those who walked away."""
    if table.game is None or table.end_reason == "cancelled" or not is_rated(table):
        return ()
    seats, last = table.seats, len(table.seats) + 1
    skills, bots = [_skill_at(seat) for seat in seats], any(seat.bot for seat in seats)
    walkers, cut_off = absentees(table, table.game)
    places = score.places(score.totals(table.game.scores, len(seats)))
    places = [last if number in walkers else place for number, place in enumerate(places)]
    changes: dict[int, RatingChange] = {}
    if table.end_reason == "finished":
        for number, change in enumerate(rate(skills, places, bots)):
            if seats[number].is_person and (change.points > 0 or number not in cut_off):
                changes[number] = change
    for walker in walkers:
        # Alone in last place, or the weaker of two who left would gain by their tie.
        alone = [last + 1 if number == walker else place for number, place in enumerate(places)]
        changes[walker] = rate(skills, alone, bots)[walker]
    return tuple(map(changes.get, range(len(seats)))) if changes else ()


def change_from(table: Table, number: int, skills: Mapping[int, Skill]) -> RatingChange | None:
    """What an ended table does to that seat's rating, if its people's now stand at `skills`.

    Steps that were each taken from the rating at the start would add up, if games overlap.
    """
    told = table.rating_changes[number] if table.rating_changes else None
    player, skill = table.seats[number].player, skills[number]
    if told is None or player is None or player.skill in (None, skill):
        return told
    for each, present in skills.items():
        if person := table.seats[each].player:
            table = table.with_seat(each, player=replace(person, skill=present))
    changes = rating_changes(table)
    # Someone whom an outage cut off may gain, but cannot lose.
    return (changes[number] if changes else None) or RatingChange(0, skill.deviation)


def points_of(table: Table) -> list[int | None]:
    """As `result.rating_changes`."""
    return [change.points if change else None for change in table.rating_changes]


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
        return Skill(BOT_RATINGS["normal" if seat.searches < 0 else seat.bot], 0.0)
    skill = seat.player.skill if seat.player else None
    assert skill is not None
    return skill
