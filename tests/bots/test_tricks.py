"""The bots' own two ways to settle a trick agree with the rules'."""

import random

import pytest

from blackbeard_protocol.cards import DECK
from blackbeard_server.bots.bits import BIT
from blackbeard_server.bots.position import Trick
from blackbeard_server.bots.search.scene import Scene, after
from blackbeard_server.game.rules import Rules
from blackbeard_server.game.trick import take, taking_card

JOKERS_OFTEN = ["J1", "J2", "P8", "P15", "F15"]


@pytest.mark.parametrize("ruling", ["cannon_fire", "follow"])
@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_each_gives_the_trick_to_the_same_seat_with_the_same_points(seats, ruling):
    luck, rules, late = random.Random(seats), Rules(joker_then_pirate=ruling), ruling != "follow"
    for _ in range(2000):
        drawn = list(dict.fromkeys(luck.sample(DECK, seats) + luck.sample(JOKERS_OFTEN, 2)))
        cards, leader = tuple(luck.sample(drawn, seats)), luck.randrange(seats)
        trick, scene = Trick(), Scene(seats, late, leader, seats - 1)
        for card in cards:
            trick, scene = trick.after(BIT[card], late), after(scene, BIT[card])
        taken = take(leader, cards, rules)
        assert (trick.top, trick.points) == (BIT[taking_card(cards, rules)], taken.points)
        assert (scene.seat, scene.taken) == (taken.taker, taken.points << 8 * taken.taker)
