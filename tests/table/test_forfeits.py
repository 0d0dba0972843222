from functools import partial
from itertools import permutations

import pytest

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.table import clock, seating
from blackbeard_server.table.forfeits import final_places
from blackbeard_server.table.opening import open_lobby_table
from blackbeard_server.table.rating import rate
from blackbeard_server.table.state import LobbyTerms, Skill
from blackbeard_server.table.statistics import statistics_of
from tests.harness.table import START, Scene, person
from tests.players.games import finish


def lobby_scene(no_show, seed="seed"):
    """Seat 0 never comes."""
    people, terms = [person(n) for n in range(3)], LobbyTerms("lobby", no_show)
    scene = Scene(open_lobby_table("T", seed, START, OptionsRequest(rounds=1), people, terms, 60))
    scene.join(1)
    scene.join(2)
    scene.wake()
    return scene


@pytest.mark.parametrize(
    ("totals", "forfeits", "places"),
    [
        ([0, 5, 20], [0], [3, 1, 2]),
        ([0, 5, 5, 15], [0], [4, 1, 1, 3]),
        ([0, 5, 20, 0], [0, 1], [3, 3, 2, 1]),
        ([0, 5, 20], [0, 1, 2], [1, 1, 1]),
        ([5, 0, 20], [], [2, 1, 3]),
    ],
)
def test_the_forfeits_share_the_place_after_all_others(totals, forfeits, places):
    assert final_places(totals, forfeits) == places


def test_a_seat_that_never_came_may_be_among_the_winners_but_has_no_final_win():
    scenes = (lobby_scene("autopilot", f"seed {n}") for n in range(50))
    scene = next(each for each in scenes if finish(each) and each.view.result.winners == [0])

    result, sums = scene.view.result, statistics_of(scene.table)
    assert (result.forfeits, result.final_places[0]) == ([0], 3)
    assert (sums[0]["wins"], sums[0]["final_wins"]) == (1, 0)
    assert [each["final_wins"] for each in sums] == [int(p == 1) for p in result.final_places]


def test_at_a_table_cancelled_for_a_no_show_the_forfeits_are_those_who_never_came():
    result = lobby_scene("cancel").view.result
    assert (result.cause, result.forfeits, result.final_places) == ("no_show", [0], [])


def test_nobody_wins_a_game_that_all_left_to_autopilot():
    scene = Scene.seated(3, rounds=1)
    for number in range(3):
        scene.autopilot(number, True)

    assert [sums["final_wins"] for sums in statistics_of(finish(scene))] == [0, 0, 0]


@pytest.mark.parametrize("ours", [True, False])
def test_an_outage_is_allowed_for_at_an_unrated_table_too(ours):
    scene = Scene.seated(3, rounds=1)
    if ours:
        scene.now += clock.HOUR
        scene.do(partial(clock.excuse_outage, back_at=scene.now))
    scene.autopilot(0, True)
    finish(scene)

    assert scene.view.result.forfeits == ([] if ours else [0])


def test_a_game_that_all_have_left_stays_paused_while_one_only_looks():
    scene = Scene.seated(3)
    for number in range(3):
        scene.do(partial(seating.leave, player_id=f"p{number}"))
        scene.disconnect(number)
    until = scene.view.paused_until

    scene.now += clock.MINUTE
    scene.connect(0)

    assert scene.view.paused_until == until is not None
    scene.wake()
    assert (scene.view.result.reason, scene.view.result.forfeits) == ("abandoned", [0, 1, 2])


@pytest.mark.parametrize("places", [(1, 1, 1), (1, 1, 3), (1, 2, 2)])
def test_a_tie_is_rated_alike_in_any_order_of_seats(places):
    equal = [change.points for change in rate([Skill(1500, 150)] * 3, places, bots=False)]
    assert len(set(zip(places, equal, strict=True))) == len(set(places)) == len(set(equal))

    seats = list(zip([Skill(1300, 150), Skill(1500, 60), Skill(1800, 90)], places, strict=True))
    outcomes = set()
    for order in permutations(seats):
        skills, own = zip(*order, strict=True)
        outcomes.add(frozenset(zip(skills, rate(skills, own, bots=False), strict=True)))
    assert len(outcomes) == 1
