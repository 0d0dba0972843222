"""Positions for bots to play from."""

from random import Random

from msgspec.structs import replace

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table.opening import open_table
from blackbeard_server.table.play import begin, play_card
from blackbeard_server.table.projection import view_of, you_of
from blackbeard_server.table.state import Rig

SIZES_AND_OPTIONS = [(s, option) for s in (3, 4, 5, 6) for option in ("cannon_fire", "follow")]


def new_table(seats=4, option="cannon_fire", seed=0, rig=None):
    options = OptionsRequest(rounds=1, joker_then_pirate=option)
    table = open_table("TEST", str(seed), 0, options, ["normal"] * seats)
    return begin(replace(table, rig=rig), 0).table


def seen(table):
    """The `view` and `you` of the seat to play."""
    return view_of(table), you_of(table, table.game.seat_to_play)


def random_round(seats=4, option="cannon_fire", seed=0):
    """The table before each card of a round that is played at random."""
    table, chance = new_table(seats, option, seed), Random(seed)
    while table.status == "playing":
        yield table
        table = play_card(table, 0, chance.choice(table.game.legal_cards()), "bot").table


def staged(hands, plays="", option="cannon_fire"):
    """Seat 0 has led `plays`. Hands that are given in part are filled from the rest of the deck."""
    given = [hand.split() for hand in hands]
    rest = iter(card for card in DECK if not any(card in hand for hand in given))
    size = len(DECK) // len(hands)
    deal = tuple((*hand, *(next(rest) for _ in range(size - len(hand)))) for hand in given)
    return new_table(len(hands), option, rig=Rig((deal,), 0, tuple(plays.split())))


def after_rounds(table, scores):
    """The same position, in the last round of a game whose earlier ones had these scores."""
    rounds = len(scores) + 1
    game = replace(table.game, round=rounds, rounds=rounds, scores=tuple(scores))
    return replace(table, game=game, options=replace(table.options, rounds=rounds))
