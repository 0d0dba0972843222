"""The worked cases in rule_cases.json are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackbeard_protocol.cards import BLACKBEARD, DECK, JOKERS, POINTS
from blackbeard_protocol.errors import Refusal
from blackbeard_server.game.dealer import Dealer, sort_hand
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_server.game.score import places
from blackbeard_server.game.trick import legal_cards, take

CASES = json.loads(Path(__file__).with_name("rule_cases.json").read_text())


def rule(case):
    return Rules(joker_then_pirate=case.get("joker_then_pirate", "cannon_fire"))


@pytest.mark.parametrize("case", CASES["legal"], ids=lambda case: case["case"])
def test_legal_cards(case):
    assert legal_cards(case["hand"], case["trick"], rule(case)) == case["legal"]


@pytest.mark.parametrize("case", CASES["tricks"], ids=lambda case: case["case"])
def test_who_takes_a_trick(case):
    cards = tuple(case["trick"])
    for leader in range(len(cards)):
        taken = take(leader, cards, rule(case))
        assert cards[(taken.taker - leader) % len(cards)] == case["taken_by"]
        assert taken.points == case["points"]


@pytest.mark.parametrize("case", CASES["places"], ids=lambda case: str(case["totals"]))
def test_places(case):
    assert places(case["totals"]) == case["places"]


def test_the_deck_has_sixty_cards_and_twenty_five_points():
    assert len(set(DECK)) == 60
    assert sum(POINTS.values()) == 25
    assert {"B7", "P7"} <= set(DECK)
    assert not {"F7", "S7"} & set(DECK)


def test_a_hand_is_sorted_by_nation_and_then_by_rank():
    hand = ["J1", "P2", "S1", "F10", "F9", "B13"]
    assert sort_hand(hand) == ("B13", "F9", "F10", "S1", "P2", "J1")


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@pytest.mark.parametrize("house_rule", ["cannon_fire", "follow"])
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(seed=st.text(), random=st.randoms(use_true_random=True))
def test_random_games_keep_the_invariants(seats, house_rule, seed, random):
    random.seed(seed)
    game = Game.begin(Dealer.from_seed(seed, [""] * seats), 6, Rules(joker_then_pirate=house_rule))
    for number in range(1, 7):
        assert game.round == number
        assert sorted(card for hand in game.hands for card in hand) == sorted(DECK)
        assert {len(hand) for hand in game.hands} == {60 // seats}
        for _ in range(60 // seats):
            played = {}
            for _ in range(seats):
                seat, legal = game.seat_to_play, game.legal_cards()
                assert legal
                assert set(legal) <= set(game.hands[seat])
                played[seat] = random.choice(legal)
                game = game.play(played[seat])
            taker = game.last_trick.taker
            assert played[taker] not in JOKERS
            if BLACKBEARD in played.values():
                took_blackbeard = taker
            if game.tricks:
                assert game.seat_to_play == taker
        assert sum(game.scores[-1]) == 25
        assert game.is_over or game.seat_to_play == took_blackbeard
    assert game.is_over
    assert game.turn == 360


def test_a_refusal_lists_what_may_be_played_and_no_other_card():
    hands = (("F3",), ("F2", "F9", "P1", "J1"), ("S1",))
    game = Game(Dealer(3, ""), 1, hands, leader=0, joker_then_pirate="cannon_fire").play("F3")

    with pytest.raises(Refusal, match=r"^French was led and you hold one: play F2, F9 or J1\.$"):
        game.play("P1")
    with pytest.raises(Refusal, match=r"^That card is not in your hand: play F2, F9 or J1\.$"):
        game.play("S1")
