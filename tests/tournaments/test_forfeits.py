from functools import partial

import pytest

from blackbeard_server.table import clock
from blackbeard_server.table.forfeits import forfeits_by_round
from tests.harness.table import Scene


def play_on(scene, turn):
    while scene.table.game.turn < turn:
        scene.wake() if scene.table.seats[scene.view.turn.seat].autopilot else scene.play()


@pytest.mark.parametrize(("own", "forfeits"), [(9, (0,)), (10, ())])
def test_a_round_is_forfeit_if_over_half_of_its_cards_were_played_for_the_seat(own, forfeits):
    scene = Scene.seated(3, rounds=2)
    play_on(scene, 3 * own)
    scene.autopilot(0, True)
    play_on(scene, 59)
    assert list(forfeits_by_round(scene.table)) == []
    play_on(scene, 60)
    assert list(forfeits_by_round(scene.table)) == [forfeits]


def test_an_outage_excuses_those_whom_it_cut_off_and_only_for_that_round():
    scene = Scene.seated(3, rounds=3)
    scene.autopilot(1, True)  # Already gone.
    play_on(scene, 66)
    scene.now += clock.HOUR
    scene.do(partial(clock.excuse_outage, back_at=scene.now))
    scene.autopilot(0, True)
    play_on(scene, 180)
    assert list(forfeits_by_round(scene.table)) == [(1,), (1,), (0, 1)]
