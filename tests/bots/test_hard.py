from random import Random

import pytest

from blackbeard_server.bots import hard, normal
from blackbeard_server.bots.bits import BIT, CODE, FRENCH, PIRATES, pack
from blackbeard_server.bots.guess import Guesser
from blackbeard_server.bots.position import Position, shown_lacking
from blackbeard_server.table.play import play_card
from tests.bots.positions import SIZES_AND_OPTIONS, new_table, random_round, seen, staged

NO_FRENCH_OR_PIRATES = "J1 B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B11 B12 B14 S1"


@pytest.mark.parametrize(
    ("plays", "option", "lacking"),
    [
        pytest.param("F5 S1", "cannon_fire", [0, FRENCH, 0, 0], id="a discard"),
        pytest.param("F5 J1", "cannon_fire", [0] * 4, id="a Joker"),
        pytest.param("P5 S1 S2 S3", "follow", [0] * 4, id="Cannon Fire"),
        pytest.param("F5 J1 F15 F1 J2 P1 P5 S1", "cannon_fire", [0] * 4, id="late Cannon Fire"),
        pytest.param("F5 J1 F15 F1 J2 P1 P5 S1", "follow", [0, PIRATES, 0, 0], id="Pirates led"),
    ],
)
def test_only_a_failure_to_follow_shows_that_a_nation_is_missing(plays, option, lacking):
    hands = ["F5 P5", NO_FRENCH_OR_PIRATES, "S2 F15 J2", "S3 F1 P1"]
    view, _ = seen(staged(hands, plays, option))
    assert shown_lacking(view) == lacking


@pytest.mark.parametrize(("seats", "option"), SIZES_AND_OPTIONS)
def test_guesses_fit_all_that_was_seen_and_never_rule_out_the_truth(seats, option):
    for seed in range(4):
        for table in random_round(seats, option, seed):
            view, you = seen(table)
            position, lacking = Position.read(view, you), shown_lacking(view)
            truth = [pack(hand) for hand in table.game.hands]
            guesser = Guesser(position, lacking, Random(seed))
            guess = next(filter(None, (guesser.deal() for _ in range(50))))
            assert sum(guess) == sum(truth)
            assert guess[you.seat] == truth[you.seat]
            for guessed, true, missing in zip(guess, truth, lacking, strict=True):
                assert guessed.bit_count() == true.bit_count()
                assert not (guessed | true) & missing


@pytest.mark.parametrize(("seats", "option"), SIZES_AND_OPTIONS)
def test_a_playout_scores_as_the_rules_do(seats, option):
    for seed in range(3):
        for start in random_round(seats, option, seed):
            # From the middle of a trick, and wherever a Joker opens one.
            if start.game.turn % 23 != 1 and start.game.trick not in (("J1",), ("J2",)):
                continue
            view, you = seen(start)
            card = next((card for card in you.legal if BIT[card] & PIRATES), you.legal[0])
            table = play_card(start, 0, card, "bot").table
            while table.status == "playing":
                following = normal.choose(Position.read(*seen(table)), hard.NERVE)
                table = play_card(table, 0, CODE[following], "bot").table
            hands = [pack(hand) for hand in start.game.hands]
            cost = hard.play_out(Position.read(view, you), hands, BIT[card])
            assert cost == table.game.scores[0][you.seat] - view.points[you.seat]


def test_an_obvious_card_is_the_one_that_the_search_would_find(monkeypatch):
    monkeypatch.setattr(hard, "WORK", 1500)
    obvious = 0
    for table in random_round(seed=3):
        view, you = seen(table)
        position = Position.read(view, you)
        if card := hard.obvious_card(position):
            obvious += 1
            assert hard.choose(position, shown_lacking(view), seed=1) == card
    assert obvious > 4


def test_a_forced_card_costs_the_search_as_much_work_as_a_choice(monkeypatch):
    monkeypatch.setattr(hard, "WORK", 6000)
    work = []
    monkeypatch.setattr(hard, "play_out", lambda *_: work.append(1) or 0)
    monkeypatch.setattr(Guesser, "deal", lambda _: work.append(1) or [0])

    def work_for(table):
        work.clear()
        view, you = seen(table)
        hard.choose(Position.read(view, you), shown_lacking(view), seed=1)
        return len(work)

    forced = staged(["F5", NO_FRENCH_OR_PIRATES.replace("J1", "F1"), "", ""], "F5")
    assert seen(forced)[1].legal == ["F1"]
    assert work_for(forced) == pytest.approx(work_for(new_table()), rel=0.25)


def test_a_search_that_is_out_of_time_plays_on_instinct():
    view, you = seen(new_table())
    position = Position.read(view, you)
    card = hard.choose(position, shown_lacking(view), seed=1, deadline=0)
    assert card == normal.choose(position, hard.NERVE)
