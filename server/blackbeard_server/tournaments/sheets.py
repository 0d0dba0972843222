"""A table's score sheet: all that its tournament knows of it. It names no card."""

from collections.abc import Container, Iterator

from msgspec import json

from blackbeard_server.table.forfeits import forfeits_by_round
from blackbeard_server.table.state import Table, Value
from blackbeard_server.tournaments.scoring import Result

_VOIDED = 999


class Sheet(Value, frozen=True, array_like=True):
    table: str
    game: int
    players: tuple[str | None, ...]
    """By seat; None for a bot."""
    scores: tuple[tuple[int, ...], ...] = ()
    forfeits: tuple[tuple[int, ...], ...] = ()
    """For each round, the seats whose cards were mostly played for them."""
    ended: bool = False
    voided: bool = False

    def results(self, rounds: int, disqualified: Container[str]) -> Iterator[Result]:
        """One for each deal that it has finished, unless it has left the field."""
        people = [(seat, player) for seat, player in enumerate(self.players) if player]
        struck = tuple(seat for seat, player in people if player in disqualified)
        if self.voided or len(struck) == len(people):
            return
        first = (self.game - 1) * rounds + 1
        for n, points in enumerate(self.scores):
            yield Result(first + n, points, self.players, self.forfeits[n], struck)


_decode = json.Decoder(Sheet).decode


def progress_of(table: Table) -> int:
    """Rises with each deal, and at the end."""
    return 2 * len(table.game.scores if table.game else ()) + (table.status == "ended")


def sheet_of(table: Table) -> Sheet:
    assert table.tournament is not None
    scores, forfeits = table.game.scores if table.game else (), tuple(forfeits_by_round(table))
    players = tuple(s.player.id if s.player and s.is_person else None for s in table.seats)
    game, ended = table.tournament.game, table.status == "ended"
    return Sheet(table.id, game, players, scores, forfeits, ended, table.voided)


def encode(sheet: Sheet) -> str:
    """Its progress comes first, for `report.lua` to compare."""
    progress = _VOIDED if sheet.voided else 2 * len(sheet.scores) + sheet.ended
    return f"{progress:03}{json.encode(sheet).decode()}"


def decode(stored: bytes) -> Sheet:
    return _decode(stored[3:])
