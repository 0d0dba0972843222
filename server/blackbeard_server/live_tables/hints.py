"""What a bot would play in a person's place."""

from blackbeard_protocol.cards import Card
from blackbeard_protocol.errors import Refusal
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.table.kinds import kind_of
from blackbeard_server.table.play import game_at
from blackbeard_server.table.projection import view_of, you_of
from blackbeard_server.table.rating import is_rated
from blackbeard_server.table.state import Table


def hint_for(table: Table, player_id: str) -> Card:
    """It is `normal`'s card, which takes no search: asking costs a node less than playing."""
    number = table.require_seat(player_id)
    if any(seat.bot is None for other, seat in enumerate(table.seats) if other != number):
        raise Refusal(
            "forbidden",
            "Hints are only for a table whose other seats are all bots.",
            reason="no_hints",
        )
    if not (kind := kind_of(table)).hinted:
        raise Refusal("forbidden", f"There are no hints at a {kind.name} table.", reason="no_hints")
    if is_rated(table):
        raise Refusal("forbidden", "There are no hints at a rated table.", reason="no_hints")
    table.require_status("playing", "ask for a hint")
    if (to_play := game_at(table).seat_to_play) != number:
        raise Refusal("not_your_turn", f"It is seat {to_play}'s turn, and you are seat {number}.")
    return LEVELS["normal"](view_of(table), you_of(table, number), 0)
