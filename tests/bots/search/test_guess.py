import numpy as np
import pytest

from blackbeard_server.bots.bits import BIT, BLACKBEARD, FRENCH, PIRATES, pack
from blackbeard_server.bots.hard import Question
from blackbeard_server.bots.search import styles
from blackbeard_server.bots.search.guess import Guesser
from tests.bots.positions import SIZES_AND_OPTIONS, random_round, seen, staged

NO_FRENCH_OR_PIRATES = "J1 B1 B2 B3 B4 B5 B6 B7 B8 B9 B10 B11 B12 B14 S1"
WEIGHTS = styles.load()


def guesser_at(table):
    return Guesser(WEIGHTS, Question.read(*seen(table)), np.random.default_rng(1))


@pytest.mark.parametrize(
    ("plays", "option", "lacking"),
    [
        pytest.param("F5 S1", "cannon_fire", FRENCH, id="a discard"),
        pytest.param("F5 J1", "cannon_fire", 0, id="a Joker"),
        pytest.param("P5 S1 S2", "follow", 0, id="Cannon Fire"),
        pytest.param("F5 J1 F15 F1 J2 P1 P5 S1", "cannon_fire", 0, id="late Cannon Fire"),
        pytest.param("F5 J1 F15 F1 J2 P1 P5 S1", "follow", PIRATES, id="Pirates led"),
    ],
)
def test_only_a_failure_to_follow_rules_a_nation_out(plays, option, lacking):
    hands = ["F5 P5", NO_FRENCH_OR_PIRATES, "S2 F15 J2 F2", "S3 F1 P1"]
    deals, _ = guesser_at(staged(hands, plays, option)).deal(200)
    ever = np.bitwise_or.reduce(deals[:, 1])
    assert sum(nation for nation in (FRENCH, PIRATES) if not ever & nation) == lacking


@pytest.mark.parametrize(("seats", "option"), SIZES_AND_OPTIONS)
def test_guesses_fit_all_that_was_seen(seats, option):
    for table in random_round(seats, option):
        guesser, truth = guesser_at(table), [pack(hand) for hand in table.game.hands]
        guesser.read_plays(30)
        [guess] = guesser.deal(1)[0].tolist()
        assert sum(guess) == sum(truth)
        assert guess[table.game.seat_to_play] == truth[table.game.seat_to_play]
        for seat, (guessed, true) in enumerate(zip(guess, truth, strict=True)):
            assert guessed.bit_count() == true.bit_count()
            assert not (guessed | true) & guesser.lacking[seat]


def test_it_reads_what_a_rival_would_have_played_had_it_held_it():
    # Seat 1 discarded, but not Blackbeard. Seat 2 ducked the 12 with the 9.
    hands = ["F12 B13 F10 F11", NO_FRENCH_OR_PIRATES, "F9", "F1"]
    guesser = guesser_at(staged(hands, "F12 B14 F9"))

    def share(seat, card):
        return (guesser.deal(2000)[0][:, seat] & card > 0).mean()

    before = share(1, BLACKBEARD), share(2, BIT["F11"])
    guesser.read_plays(500)

    assert share(1, BLACKBEARD) < before[0] / 3
    assert share(2, BIT["F11"]) < before[1] - 0.08
