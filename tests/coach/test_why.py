from typing import get_args

import pytest

from blackbeard_protocol.review import Why
from blackbeard_server.bots.bits import BIT
from blackbeard_server.bots.position import Position, Trick
from blackbeard_server.coach.why import why_of

# At four seats: the trick so far, the card, the best card, and why.
CASES = [
    ("F3", "S2", "B13", "kept_blackbeard"),
    ("B15", "B2", "B13", "kept_blackbeard"),
    ("P2 F13", "S2", "B13", None),  # Among equal ranks the later takes it.
    ("", "S2", "B13", None),
    ("B4", "B13", "B2", "exposed_blackbeard"),
    ("", "B13", "S2", "exposed_blackbeard"),
    ("B15", "B13", "B14", None),
    ("F8 P3", "F9", "F2", "could_duck"),
    ("F8 P3", "F9", "J1", "could_duck"),
    ("P8", "S8", "F6", "could_duck"),
    ("F2", "F12", "F9", None),
    ("F8", "J1", "F2", "wasted_joker"),
    ("F8 F3 F4", "J1", "F9", "wasted_joker"),
    ("F8 F3 P4", "J1", "F9", None),
    ("F8", "J1", "F9", None),
    ("F8 F3 F4", "F2", "F9", "missed_free_trick"),
    ("F8 F3 P4", "F2", "F9", "kept_high_card"),
    ("F8", "S9", "P2", "kept_pirate"),
    ("F8", "S2", "S9", "kept_high_card"),
    ("F8", "S2", "B15", "kept_high_card"),
    ("F8", "S11", "B12", None),
    ("F8", "S9", "S2", None),
    ("F8", "F2", "J1", None),
    ("", "S9", "S2", "led_high"),
    ("J1", "S9", "S2", "led_high"),
    ("", "S2", "S9", "kept_high_card"),
    ("", "S9", "F2", None),
    ("", "S9", "J1", None),
]


def why(before, card, best, late_cannon_fire=True):
    trick = Trick()
    for played in before.split():
        trick = trick.after(BIT[played], late_cannon_fire)
    hand = BIT[card] | BIT[best]
    return why_of(Position(hand, hand, 0, 3, trick, late_cannon_fire), BIT[card], BIT[best])


@pytest.mark.parametrize(("before", "card", "best", "expected"), CASES)
def test_a_reason_is_given_only_where_the_trick_makes_it_plain(before, card, best, expected):
    assert why(before, card, best) == expected


def test_the_ruling_decides_whether_blackbeard_could_be_shed():
    assert why("J1 P2", "S2", "B13", late_cannon_fire=False) == "kept_blackbeard"
    assert why("J1 P2", "S2", "B13", late_cannon_fire=True) is None


def test_every_word_has_a_case_and_a_line_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/players/coach.md").read_text()
    assert {case[-1] for case in CASES} == {*get_args(Why), None}
    assert all(f"| `{word}` |" in manual for word in get_args(Why))
