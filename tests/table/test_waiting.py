from functools import partial

import pytest

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table import clock, opening, waiting
from blackbeard_server.table.state import LobbyTerms
from tests.harness.table import START, Scene, person


def test_links_that_drop_in_turn_cannot_put_a_quick_game_off():
    scene = Scene(opening.open_quick_table("TABLE", "seed", START, 4))
    for number in range(3):
        scene.join(number)
    scene.now = START + 14_000
    scene.disconnect(0)
    scene.now = START + 18_000
    scene.disconnect(1)
    scene.connect(0)

    while scene.view.status == "waiting":
        scene.wake()

    assert scene.now == START + 20_000
    assert [seat.bot for seat in scene.view.seats] == [None, "normal", None, "normal"]


def test_a_full_quick_table_starts_the_moment_that_its_absent_player_is_back():
    scene = Scene(opening.open_quick_table("TABLE", "seed", START, 3))
    scene.join(0)
    scene.disconnect(0)
    scene.join(1)
    scene.join(2)
    assert scene.view.status == "waiting"

    scene.now += 4999
    scene.connect(0)

    assert scene.view.status == "playing"


def test_a_host_who_is_back_within_half_a_minute_keeps_the_role():
    scene = Scene.seated(2, empty=1)
    scene.disconnect(0)
    assert clock.due_at(scene.table) == START + 30_000

    scene.now += 29_000
    scene.connect(0)
    scene.now += 29_000

    assert scene.do(clock.stop_waiting) is None


@pytest.mark.parametrize(("turn_seconds", "deserted"), [(0, True), (3599, True), (3600, False)])
def test_a_table_with_a_slow_clock_is_worth_joining_while_nobody_is_there(turn_seconds, deserted):
    scene = Scene.seated(1, bots=1, empty=1, turn_seconds=turn_seconds)
    assert not waiting.is_deserted(scene.table)
    scene.disconnect(0)
    assert waiting.is_deserted(scene.table) == deserted


def reserved(join_seconds):
    terms, sitters = LobbyTerms("lobby", "cancel"), [person(0), person(1), "easy"]
    options = OptionsRequest()
    return Scene(opening.open_lobby_table("T", "s", START, options, sitters, terms, join_seconds))


def test_a_lobbys_player_who_came_and_dropped_gets_the_usual_first_deadline():
    scene = reserved(60)
    scene.join(0)
    scene.disconnect(0)
    scene.join(1)

    scene.play_until_turn_of(0)

    assert scene.view.turn.deadline == scene.now + 30_000


def test_an_outage_makes_nobody_a_no_show():
    scene = reserved(60)
    scene.now += 100_000

    scene.do(partial(clock.excuse_outage, back_at=scene.now))

    assert scene.view.starts_at == scene.now + 30_000
    assert scene.do(clock.stop_waiting) is None
