"""Who gave a game up, and the places once they are put last."""

from collections import Counter
from collections.abc import Collection, Sequence

from blackbeard_server.game import score
from blackbeard_server.game.game import Game
from blackbeard_server.table import history
from blackbeard_server.table.state import Table


def forfeits_of(table: Table) -> list[int]:
    """An ended table's `result.forfeits`."""
    if table.game is not None:
        return sorted(absentees(table, table.game)[0])
    no_show = table.end_cause == "no_show"
    return [number for number, seat in enumerate(table.seats) if no_show and seat.awaited]


def final_places_of(table: Table) -> list[int]:
    """An ended table's `result.final_places`: empty unless it was finished."""
    if table.game is None or table.end_reason != "finished":
        return []
    return final_places(score.totals(table.game.scores, len(table.seats)), forfeits_of(table))


def final_places(totals: Sequence[int], forfeits: Collection[int]) -> list[int]:
    behind = max(totals) + 1
    return score.places([behind if n in forfeits else total for n, total in enumerate(totals)])


def absentees(table: Table, game: Game) -> tuple[set[int], set[int]]:
    """The seats of those who walked away, and of those who have not played since an outage."""
    people = {number for number, seat in enumerate(table.seats) if seat.is_person}
    present, cut_off, absence = set(people), set[int](), Counter[int]()
    for turn, play in enumerate(history.plays(table.history)):
        if turn in table.outages:
            cut_off |= present
        if play.by == "player":
            present.add(play.seat)
            cut_off.discard(play.seat)
            absence[play.seat] -= 1
        elif play.by != "bot":  # In a person's seat, that is a rigged table's opening.
            present.discard(play.seat)
            absence[play.seat] += play.seat not in cut_off
    if game.turn in table.outages:
        cut_off |= present
    gone = {"everyone_left": people, "idle": {game.seat_to_play}}.get(table.end_cause or "", set())
    left = {n for n in people if table.seats[n].left or table.seats[n].awaited}
    return left | {number for number in people if absence[number] > 0} | (gone - cut_off), cut_off
