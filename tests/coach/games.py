"""Games with no server around them, for the coach to judge."""

from random import Random

from msgspec.structs import replace

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.coach.choices import choices_in
from blackbeard_server.coach.rounds import round_at
from blackbeard_server.table.opening import open_table
from blackbeard_server.table.play import begin, play_card
from blackbeard_server.table.projection import view_of, you_of
from blackbeard_server.table.state import Seat
from blackbeard_tools.arena.entrants import load
from tests.harness.table import person


def new_table(seed, seats=4, rounds=1, **options):
    table = open_table("TABLE", str(seed), 0, OptionsRequest(rounds=rounds, **options), ())
    people = tuple(Seat(person(number), nodes=("node",)) for number in range(seats))
    return begin(replace(table, seats=people), 0).table


def play_on(table, bots, seed=0):
    """Gives the table before each card, and at the end. `bots` has each seat's arena name."""
    luck, tables = Random(f"{table.seed}:{seed}"), [table]
    while table.status == "playing":
        seat = table.game.seat_to_play
        card = load(bots[seat])(view_of(table), you_of(table, seat), luck.getrandbits(64))
        tables.append(table := play_card(table, 0, card, "player").table)
    return tables


def choices_at(table, seat=0, number=1):
    return list(choices_in(round_at(table, seat, number)))
