"""The hard cases, at any table size. Each leaves seat 0 to play.

Authors' tests depend on these very cards, so they must not change.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import count, cycle
from typing import assert_never

from blackbeard_protocol.cards import BLACKBEARD, DECK, JOKERS, NATION, Card
from blackbeard_protocol.requests import Preset
from blackbeard_server.game.dealer import Dealer
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_server.table.state import Rig


@cache
def preset_rig(preset: Preset, seats: int, rules: Rules) -> Rig:
    match preset:
        case "joker_lead":
            return _first_trick(seats, ["J1"], holding="P8")
        case "two_jokers":
            return _first_trick(seats, ["J1", "J2"], holding="P8")
        case "cannon_fire_tie":
            opening = ["P15", "S15", "B2", "F2", "S2"][: seats - 1]
            return _first_trick(seats, opening, holding="F15", lacking=["B15"])
        case "forced_blackbeard":
            ways_out = [card for card in DECK if NATION[card] in ("british", None)]
            return _first_trick(seats, ["B5"], holding=BLACKBEARD, lacking=ways_out)
        case "follow_nation":
            return _first_trick(seats, ["F9"], holding="F12", lacking=JOKERS)
        case "tied_game":
            return _last_card_of_a_tie(seats, rules)
    assert_never(preset)


def _first_trick(
    seats: int, opening: Sequence[Card], holding: Card, lacking: Collection[Card] = ()
) -> Rig:
    """The last seats have played `opening`, and seat 0 has a spread of the cards left to it."""
    size, leader = len(DECK) // seats, seats - len(opening)
    free = [card for card in DECK if card != holding and card not in opening]
    allowed = [card for card in free if card not in lacking]
    own = [allowed[place * len(allowed) // (size - 1)] for place in range(size - 1)]
    hands = [[holding, *own], *([] for _ in range(1, leader)), *([card] for card in opening)]
    with_room = (hand for hand in cycle(hands) if len(hand) < size)
    for card in free:
        if card not in own:
            next(with_room).append(card)
    return Rig((tuple(tuple(hand) for hand in hands),), leader, tuple(opening))


def _last_card_of_a_tie(seats: int, rules: Rules) -> Rig:
    """Tries one deal after another until seat 0's last card ends a round that it and one win."""
    for attempt in count():
        dealer = Dealer.from_seed(f"tied_game:{attempt}", [""] * seats)
        start = game = Game.begin(dealer, 1, rules)
        cards = []
        while not game.is_over:
            seat, card = game.seat_to_play, game.legal_cards()[0]
            cards.append(card)
            game = game.play(card)
        points = game.scores[0]
        if seat == 0 and points[0] == min(points) and points.count(points[0]) == 2:
            break
    return Rig((start.hands,), start.leader, tuple(cards[:-1]))
