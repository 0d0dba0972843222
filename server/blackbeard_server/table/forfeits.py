"""Who gave a game up, and the places once they are put last."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from blackbeard_protocol.cards import DECK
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
    people, absent, cut_off = _people(table), set[int](), set[int]()
    # Most games have neither, and going through every card is slow.
    if table.outages or history.choosers(table.history) - {"player", "bot"}:
        absent, cut_off = _attendance(table, history.plays(table.history), set(people))
    gone = {"everyone_left": people, "idle": {game.seat_to_play}}.get(table.end_cause or "", set())
    left = {n for n in people if table.seats[n].left or table.seats[n].awaited}
    return left | absent | (gone - cut_off), cut_off


def forfeits_by_round(table: Table) -> Iterator[tuple[int, ...]]:
    """For each finished round, the seats whose cards were mostly played for them.

    An outage excuses only the round that it fell in, or staying away would earn a bot's results.
    """
    plays, present = history.plays(table.history), _people(table)
    for start in range(0, len(plays) - len(DECK) + 1, len(DECK)):
        absent, _ = _attendance(table, plays[start : start + len(DECK)], present, start)
        yield tuple(sorted(absent))


def _people(table: Table) -> set[int]:
    return {number for number, seat in enumerate(table.seats) if seat.is_person}


def _attendance(
    table: Table, plays: Sequence[history.Play], present: set[int], start: int = 0
) -> tuple[set[int], set[int]]:
    """Who missed most of those cards, and who is still cut off. It keeps `present` up to date."""
    cut_off, absence = set[int](), Counter[int]()
    for turn, play in enumerate(plays, start):
        if turn in table.outages:
            cut_off |= present
        if play.by == "player":
            present.add(play.seat)
            cut_off.discard(play.seat)
            absence[play.seat] -= 1
        elif play.by != "bot":  # In a person's seat, that is a rigged table's opening.
            present.discard(play.seat)
            absence[play.seat] += play.seat not in cut_off
    if start + len(plays) in table.outages:
        cut_off |= present
    return {number for number in _people(table) if absence[number] > 0}, cut_off
