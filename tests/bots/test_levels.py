import pytest

from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.search import heats
from blackbeard_tools.arena.match import Match, play_deal
from blackbeard_tools.arena.standings import standings
from tests.bots.positions import SIZES_AND_OPTIONS, random_round, seen


@pytest.mark.parametrize(("seats", "option"), SIZES_AND_OPTIONS)
def test_every_level_picks_only_legal_cards(seats, option, monkeypatch):
    monkeypatch.setattr(heats, "WORK", 1500)
    for seed in range(12):
        levels = LEVELS if seed < 2 else ["easy", "normal"]
        for table in random_round(seats, option, seed):
            view, you = seen(table)
            for level in levels:
                assert LEVELS[level](view, you, table.game.turn) in you.legal, (level, view, you)


def first_against_copies(bot, rival, deals, seats=4):
    match = Match((bot, rival), seats, deals, seed=1)
    return standings(match, [play_deal(match, deal) for deal in range(deals)])[0]


def test_easy_beats_random_play():
    assert first_against_copies("easy", "random", deals=20).ratio.high < 1


def test_normal_beats_easy():
    assert first_against_copies("normal", "easy", deals=20).ratio.high < 1


def test_normal_takes_under_a_fifth_of_the_points_that_random_play_takes():
    assert first_against_copies("normal", "random", deals=50).ratio.high < 0.2


def test_hard_beats_normal_even_on_a_small_budget(monkeypatch):
    monkeypatch.setattr(heats, "WORK", 3000)
    assert first_against_copies("hard", "normal", deals=25).ratio.high < 0.8
