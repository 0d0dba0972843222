"""What a finished game adds to each player's statistics."""

from blackbeard_protocol.cards import BLACKBEARD
from blackbeard_server.game import score
from blackbeard_server.game.game import Game
from blackbeard_server.game.trick import take
from blackbeard_server.table import history
from blackbeard_server.table.forfeits import final_places, forfeits_of
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.state import Table


def statistics_of(table: Table) -> list[dict[str, int]]:
    """By seat. Each is empty unless the game was finished, with cards that nobody chose."""
    game, seats = table.game, len(table.seats)
    if game is None or table.end_reason != "finished" or not kind_of(table).counted:
        return [{}] * seats
    totals, takers = score.totals(game.scores, seats), _blackbeard_takers(game, table.history)
    forfeits = forfeits_of(table)
    places = final_places(totals, forfeits)
    return [
        {
            "games": 1,
            "wins": int(total == min(totals)),
            "final_wins": int(places[seat] == 1 and seat not in forfeits),
            "rounds": len(game.scores),
            "points": total,
            "clean_rounds": sum(row[seat] == 0 for row in game.scores),
            "blackbeards": takers.count(seat),
        }
        for seat, total in enumerate(totals)
    ]


def _blackbeard_takers(game: Game, packed: bytes) -> list[int]:
    plays, seats = history.plays(packed), len(game.hands)
    starts = [turn - turn % seats for turn, play in enumerate(plays) if play.card == BLACKBEARD]
    tricks = [plays[start : start + seats] for start in starts]
    return [take(trick[0].seat, tuple(play.card for play in trick), game).taker for trick in tricks]
