"""An ended table's record."""

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.record import Record, RecordedPlay, RecordedRound, RecordedSeat
from blackbeard_server.game.game import Game
from blackbeard_server.game.trick import take
from blackbeard_server.table import history
from blackbeard_server.table.play import entropy
from blackbeard_server.table.play_times import play_times
from blackbeard_server.table.projection import player_of, taken_trick_of, times_of, view_of
from blackbeard_server.table.state import Table


def record_of(table: Table) -> Record:
    """Refuses until the table has ended, because a record shows every hand."""
    table.require_status("ended", "read the record yet")
    view, game = view_of(table), table.game
    plays = [
        RecordedPlay(**play._asdict(), at=at)
        for play, at in zip(history.plays(table.history), play_times(table), strict=True)
    ]
    assert view.result is not None
    return Record(
        table=table.id,
        options=view.options,
        seats=[RecordedSeat(player=player_of(seat), bot=seat.bot) for seat in table.seats],
        seed=table.seed,
        seed_hash=view.seed_hash,
        entropy=entropy(table),
        rigged=view.rigged,
        rounds=[_round(game, n, plays) for n in range(1, game.round + 1)] if game else [],
        scores=view.scores,
        totals=view.totals,
        result=view.result,
        **times_of(table),
    )


def _round(game: Game, number: int, all_plays: list[RecordedPlay]) -> RecordedRound:
    plays = all_plays[(number - 1) * len(DECK) : number * len(DECK)]
    seats = len(game.hands)
    tricks = [plays[end - seats : end] for end in range(seats, len(plays) + 1, seats)]
    taken = [take(t[0].seat, tuple(p.card for p in t), game) for t in tricks]
    return RecordedRound(
        hands=[list(hand) for hand in game.dealer.deal(number)],
        plays=plays,
        tricks=[taken_trick_of(trick, game) for trick in taken],
    )
