import pytest

from blackbeard_server.bots import normal
from blackbeard_server.bots.bits import BIT, CODE, EVERY_CARD, FRENCH, pack
from blackbeard_server.bots.position import Position, Trick


def plays(hand, trick="", gone=0):
    """What `normal` plays at four seats."""
    so_far = Trick()
    for card in trick.split():
        so_far = so_far.after(BIT[card], late_cannon_fire=True)
    held = pack(hand.split())
    unseen = EVERY_CARD & ~(held | pack(trick.split()) | gone)
    return CODE[normal.choose(Position(held, held, unseen, 3, so_far, True))]


@pytest.mark.parametrize(
    ("hand", "trick", "card"),
    [
        pytest.param("F2 F9 F14 S1", "F10", "F9", id="ducks with its highest card that loses"),
        pytest.param("F2 F14 S1", "F10 F3 F4", "F14", id="sheds high when last to a clean trick"),
        pytest.param("F2 F14 S1", "F10 P3 F4", "F2", id="ducks when last to a trick with points"),
        pytest.param("B13 P15 S15", "F10", "B13", id="discards Blackbeard first"),
        pytest.param("B14 P15 S15", "F10", "B14", id="discards a card that would catch him"),
        pytest.param("B2 B12 B13", "B14", "B13", id="drops Blackbeard under a higher British"),
        pytest.param("B2 B13", "B10 B3 B4", "B2", id="does not take its own Blackbeard"),
        pytest.param("B13 J1 F2", "B10", "J1", id="spends a Joker to hold Blackbeard back"),
        pytest.param("F14 J1 S2", "F10 B13", "J1", id="spends a Joker to miss Blackbeard"),
        pytest.param("F14 J1 S2", "F10 F3 F4", "F14", id="keeps a Joker on a clean trick"),
        pytest.param("S14 J1", "F10", "S14", id="keeps a Joker when it can discard"),
        pytest.param("P15 F12 S2", "P13", "F12", id="sheds under the top in Cannon Fire"),
        pytest.param("F9 S2", "P9 F1 F2", "S2", id="knows that the later equal card takes"),
        pytest.param("B13 S2", "P2 F14", "B13", id="drops Blackbeard in Cannon Fire"),
        pytest.param("B13 S2", "P13", "S2", id="does not drop him on an equal rank"),
    ],
)
def test_normal_plays_as_a_club_player_would(hand, trick, card):
    assert plays(hand, trick) == card


def test_normal_does_not_lead_a_nation_that_nobody_else_holds():
    assert plays("F1 S9") == "F1"
    assert plays("F1 S9", gone=FRENCH) == "S9"
