from functools import partial

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table import clock, offering, rematch, seating, waiting
from tests.harness.table import START, Scene, person


def test_the_role_goes_back_to_the_earliest_host_who_has_returned():
    scene = Scene.seated(3, empty=1)
    for away in 0, 1:
        scene.disconnect(away)
        assert scene.view.waiting.host_passes_at == scene.now + 30_000
        scene.wake()
    assert (scene.view.host, scene.view.waiting.host_passes_at) == (2, None)

    hosts = []
    for act, who in (
        (scene.connect, 1),
        (scene.connect, 0),
        (scene.disconnect, 1),
        (scene.connect, 1),
    ):
        act(who)
        hosts.append(scene.view.host)

    assert hosts == [1, 0, 0, 0]


def test_a_host_who_left_does_not_have_the_role_back():
    scene = Scene.seated(2, empty=2)
    scene.disconnect(0)
    scene.wake()
    scene.do(partial(seating.leave, player_id="p0"))

    scene.join(0)

    assert scene.view.host == 1


@pytest.mark.parametrize(
    ("turn_seconds", "public", "hours"),
    [(3599, False, 24), (3600, False, 168), (259_200, False, 168), (3600, True, 1)],
)
def test_a_private_table_with_a_slow_clock_waits_a_week(turn_seconds, public, hours):
    scene = Scene.seated(1, empty=2, turn_seconds=turn_seconds, public=public)
    scene.wake()
    assert (scene.now - START, scene.view.result.cause) == (hours * clock.HOUR, "idle")


def rematch_without_its_second(**options):
    scene = Scene(rematch.open_rematch("T", "s", START, Scene.seated(3, **options).table, "p0"))
    scene.join(0)
    scene.join(1)
    scene.disconnect(1)
    scene.now += 60_000
    return scene


def test_a_full_rematch_gives_the_absent_five_seconds_and_then_frees_the_seat():
    scene = rematch_without_its_second()
    assert scene.do(clock.stop_waiting) is None
    scene.join(2)

    scene.wake()

    assert scene.now == START + 65_000
    answers = [each.answer for each in scene.view.waiting.rematch.people]
    assert answers == ["joined", "gone", "joined"]


def test_a_full_rematch_starts_when_the_absent_are_back():
    scene = rematch_without_its_second()
    scene.join(2)
    assert scene.view.status == "waiting"
    scene.connect(1)
    assert scene.view.status == "playing"


def test_a_host_who_starts_a_rematch_gives_the_seats_of_the_absent_to_bots():
    scene = rematch_without_its_second()
    scene.do(partial(waiting.start, host_id="p0", level="easy"))
    assert scene.view.status == "playing"
    assert [seat.bot for seat in scene.view.seats] == [None, "easy", "easy"]


def test_nobody_need_be_there_for_a_slow_rematch():
    scene = rematch_without_its_second(turn_seconds=3600)
    scene.join(2)
    assert scene.view.status == "playing"


def test_a_rematch_is_for_its_own_people_again_once_its_search_is_stopped():
    scene = rematch_without_its_second()
    scene.do(partial(offering.offer_seats, host_id="p0", skills={}))
    scene.do(partial(offering.withdraw_seats, host_id="p0"))

    with pytest.raises(Refusal, match="kept for others"):
        scene.join(7)
    with pytest.raises(Refusal, match="stopped the search"):
        scene.do(partial(seating.join_quick, player=person(2), entropy=None))
