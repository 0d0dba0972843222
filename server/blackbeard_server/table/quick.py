"""How strong the people at a quick table are, and which bots suit them."""

from statistics import fmean

from blackbeard_server.table.rating import BOT_RATINGS, NEWCOMER
from blackbeard_server.table.state import Table


def mean_rating(table: Table) -> float:
    known = [seat.player.skill.value for seat in table.seats if seat.player and seat.player.skill]
    return fmean(known or [NEWCOMER.value])


def suitable_level(table: Table) -> str:
    rating = mean_rating(table)
    return min(BOT_RATINGS, key=lambda level: abs(BOT_RATINGS[level] - rating))
