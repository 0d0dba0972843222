"""What an ended game adds to its month's standings."""

from blackbeard_server.table.forfeits import final_places_of, forfeits_of
from blackbeard_server.table.rating import is_rated
from blackbeard_server.table.state import Table


def season_scores(table: Table) -> dict[int, int]:
    """By the seat of each person: the people behind them, less those ahead. Empty if unrated."""
    if table.game is None or table.end_reason == "cancelled" or not is_rated(table):
        return {}
    places = final_places_of(table)
    if not places:
        forfeits = forfeits_of(table)
        places = [int(number in forfeits) for number in range(len(table.seats))]
    people = {n: places[n] for n, seat in enumerate(table.seats) if seat.is_person}
    return {
        number: sum((other > own) - (other < own) for other in people.values())
        for number, own in people.items()
    }
