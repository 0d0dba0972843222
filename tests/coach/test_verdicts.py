import subprocess
import sys

import pytest
from msgspec.structs import replace

from blackbeard_protocol.cards import DECK
from blackbeard_server.bots.bits import CODE
from blackbeard_server.coach.choices import SeatsRound, choices_in
from blackbeard_server.coach.rounds import round_at, rounds_in
from blackbeard_server.coach.verdicts import judge
from blackbeard_server.table.play import play_card
from blackbeard_server.table.record import record_of
from tests.coach.games import choices_at, new_table, play_on


@pytest.mark.parametrize("ruling", ["cannon_fire", "follow"])
@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_it_judges_each_card_that_had_an_alternative(seats, ruling):
    tables = play_on(new_table(ruling, seats, 2, joker_then_pirate=ruling), ["random"] * seats)
    seat = seats - 1
    legal = {
        game.turn: game.legal_cards()
        for game in (table.game for table in tables[60:-1])
        if game.seat_to_play == seat and len(game.legal_cards()) > 1
    }
    choices = choices_at(tables[-1], seat, 2)
    assert [choice.turn for choice in choices] == list(legal)
    assert all({CODE[c] for c in one.question.choices} <= {*legal[one.turn]} for one in choices)
    assert rounds_in(record_of(tables[-1]), seat)[1] == round_at(tables[-1], seat, 2)

    for card in map(judge, choices[::4]):
        assert {card.card, card.best} <= set(legal[card.turn])
        assert card.cost >= 0
        assert (card.cost == 0) == (card.best == card.card)
        assert (
            card.verdict
            == ["good", "inaccuracy", "mistake"][(card.cost >= 0.75) + (card.cost >= 2)]
        )


def test_other_hidden_hands_give_the_same_review_of_all_that_was_seen_alike():
    tables = play_on(new_table("hidden"), ["easy"] * 4)
    seen, game = 16, tables[16].game
    rotated = (game.hands[0], *game.hands[2:], game.hands[1])
    other = replace(tables[seen], seed="another", game=replace(game, hands=rotated))
    ends = tables[-1], play_on(other, ["easy"] * 4)[-1]

    one, two = ([judge(c) for c in choices_at(end) if c.turn < seen] for end in ends)

    assert ends[0].history != ends[1].history
    assert one == two
    assert any(card.cost for card in one)


def test_cards_that_were_played_for_the_seat_are_left_out():
    table, chosen = new_table("away"), []
    while table.status == "playing":
        game = table.game
        by = ("player", "timeout", "autopilot")[len(game.tricks) % 3]
        if (game.seat_to_play, by) == (0, "player") and len(game.legal_cards()) > 1:
            chosen.append(game.turn)
        table = play_card(table, 0, game.legal_cards()[0], by).table
    assert [choice.turn for choice in choices_at(table)] == chosen != []


def last_to_play(card):
    """Seat 3 can duck the first trick, which has Blackbeard in it, or take it."""
    before = ["B14", "B13", "B1"]
    hand = ["B2", "B15", *[card for card in DECK if card[0] == "F"][:13]]
    [choice] = choices_in(SeatsRound(1, 4, "cannon_fire", 0, hand, [*before, card], [card]))
    return judge(choice)


def test_taking_blackbeard_for_no_reason_is_a_mistake():
    taken, ducked = last_to_play("B15"), last_to_play("B2")
    assert (taken.best, taken.verdict, taken.why) == ("B2", "mistake", "could_duck")
    assert 5 < taken.cost < 15
    assert (ducked.best, ducked.cost, ducked.verdict, ducked.why) == ("B2", 0, "good", None)


def test_a_worker_that_is_ready_for_hard_compiles_and_loads_nothing_big_for_the_coach():
    script = """
import sys
from blackbeard_server.bots import bits, hard
hand = bits.pack(f"B{rank}" for rank in range(1, 16))
plays = bits.split(bits.FRENCH)[:3]
question = hard.Question(hand, bits.split(hand)[:3], 0, plays, True, [0] * 4, False)
hard.choose(question, 1)
from numba.core.dispatcher import Dispatcher
def compiled():
    ours = [module for name, module in sys.modules.items() if name.startswith("blackbeard")]
    found = {each for m in ours for each in vars(m).values() if isinstance(each, Dispatcher)}
    return sum(len(each.signatures) for each in found)
before = compiled()
from blackbeard_server.coach.estimate import Estimate
assert Estimate.begin(question, question.choices[0]).advance().trials
assert compiled() == before > 0
assert "pydantic" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
