import subprocess
import sys

import pytest

from blackbeard_server.bots import hard
from blackbeard_server.bots.bits import CODE
from blackbeard_server.bots.hard import Question
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.search import heats
from tests.bots.positions import after_rounds, new_table, random_round, seen, staged


@pytest.mark.parametrize(
    ("hand", "lead", "choices"),
    [
        pytest.param("F2 F3 F4 F9 F10", "F5", {"F4", "F10"}, id="runs"),
        pytest.param("F2 F4 F6 F8", "F5", {"F2", "F4", "F8"}, id="a card between"),
        pytest.param("B11 B12 B13 J1 J2", "B1", {"B12", "B13", "J2"}, id="Blackbeard and Jokers"),
    ],
)
def test_it_weighs_one_of_any_cards_that_would_fare_alike(hand, lead, choices):
    spanish = " ".join(f"S{rank}" for rank in (1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12))
    mine = " ".join(f"{hand} {spanish}".split()[:15])
    question = Question.read(*seen(staged([lead, mine, "", ""], lead)))
    assert {CODE[card] for card in question.choices} == choices


def test_the_same_seed_gives_the_same_card(monkeypatch):
    monkeypatch.setattr(heats, "WORK", 3000)
    positions = [seen(table) for table in random_round()]

    def cards(seed):
        return [LEVELS["hard"](view, you, seed) for view, you in positions]

    assert cards(1) == cards(1) != cards(2)


def test_a_search_that_is_out_of_time_stops_after_one_heat(monkeypatch):
    tried, play_out = [], heats.play_out
    monkeypatch.setattr(
        heats, "play_out", lambda *given: tried.append(given[-1]) or play_out(*given)
    )
    question = Question.read(*seen(new_table()))
    assert hard.choose(question, seed=1, deadline=0) in question.choices
    assert tried == question.choices


def test_in_the_last_round_it_keeps_blackbeard_for_the_seat_that_it_must_pass():
    # Seat 0 is taking a trick to which seat 3 can discard.
    mine = "B13 B1 B2 B3 B4 B5 S1 S2 S3 S4 S5 P1 P2 P3 P15"
    table = staged(["F15", "F1", "F2", mine], "F15 F1 F2")

    def card(totals):
        return LEVELS["hard"](*seen(after_rounds(table, [totals])), 1)

    assert card((20, 60, 60, 28)) == "B13"
    assert card((60, 15, 60, 30)) != "B13"


def test_a_node_does_not_load_the_compiler():
    script = "import sys, blackbeard_server.process.node; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
