from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from blackbeard_server.table import clock, play, seating
from blackbeard_server.table.rating import (
    BOT_MARGIN,
    BOT_RATINGS,
    NEWCOMER,
    is_rated,
    note_search,
    rate,
    rating_changes,
)
from blackbeard_server.table.state import Rig, Skill
from tests.bench.ranking import SPREAD, simulate
from tests.harness.table import Scene
from tests.players.games import finish, rated_scene


def changes(scene):
    return scene.view.result.rating_changes


def points(values, places):
    return [c.points for c in rate([Skill(value, 100) for value in values], places, bots=False)]


def leave(scene, number):
    scene.do(partial(seating.leave, player_id=f"p{number}"))


def last_alone(seat, *values):
    places = [2 if number == seat else 1 for number in range(len(values))]
    return rate([replace(NEWCOMER, value=value) for value in values], places, False)[seat].points


def outage(scene):
    scene.now += clock.HOUR
    scene.do(partial(clock.excuse_outage, back_at=scene.now))


def test_changes_follow_the_places_and_bots_have_none():
    scene = rated_scene(1500, 1500, 1500, "normal")
    assert scene.view.rated
    finish(scene)

    by_place = sorted(zip(scene.view.result.places[:3], changes(scene)[:3], strict=True))
    assert [change for _, change in by_place] == sorted(changes(scene)[:3], reverse=True)
    assert len(set(changes(scene)[:3])) > 1
    assert changes(scene)[3] is None


def test_a_bot_is_rated_as_the_level_that_chose_most_of_its_cards():
    def gain(level, *searches):
        scene = rated_scene(1500, 1500, level)
        finish(scene)
        table = scene.table
        for done in searches:
            table = note_search(table, 2, done)
        return rating_changes(table)[0].points

    assert gain("hard", True, False, False) == gain("normal") < gain("hard")
    assert gain("hard", True, True, False) == gain("hard")


def test_an_upset_moves_more_and_a_tie_favours_the_weaker():
    assert points([1300, 1700, 1500], [1, 3, 2])[0] > points([1700, 1300, 1500], [1, 3, 2])[0] > 0
    weaker, stronger, middling = points([1300, 1700, 1500], [1, 1, 1])
    assert weaker > middling == 0 > stronger


def test_a_table_with_a_host_or_chosen_cards_or_an_unrated_seat_does_not_count():
    table = rated_scene(1500, 1500, "easy").table
    unrated = replace(table.seats[1].player, skill=None)
    for other in (
        replace(table, host=0),
        replace(table, rig=Rig()),
        table.with_seat(1, player=unrated),
    ):
        assert not is_rated(other)
    scene = Scene.seated(1, bots=2, rounds=1)
    finish(scene)
    assert (scene.view.rated, changes(scene)) == (False, [])


@pytest.mark.parametrize("level", BOT_RATINGS)
def test_beating_bots_for_ever_carries_nobody_far_above_them(level):
    own, bot = NEWCOMER, Skill(BOT_RATINGS[level], 0)
    for _ in range(200):
        change = rate([own, bot, bot, bot], [1, 2, 3, 4], bots=True)[0]
        own = Skill(own.value + change.points, change.deviation)
    assert own.value == max(NEWCOMER.value, bot.value + BOT_MARGIN)


def test_leaving_is_never_better_than_staying():
    luck = Random(1)
    for seed in range(20):
        values = [luck.randint(1000, 2000) for _ in range(luck.randint(3, 6))]
        stays, goes = (rated_scene(*values, seed=str(seed)) for _ in range(2))
        for number in range(luck.randint(1, len(values) - 1)):
            leave(goes, number)
        finish(stays), finish(goes)
        assert changes(goes)[0] == last_alone(0, *values) <= min(0, changes(stays)[0])


def test_one_whose_cards_were_mostly_played_for_them_is_last_even_with_the_fewest_points():
    scene = rated_scene(1500, 1500, 1500)
    winner = Scene(finish(rated_scene(1500, 1500, 1500))).view.result.winners[0]
    scene.autopilot(winner, on=True)
    finish(scene)

    assert winner in scene.view.result.winners
    assert changes(scene)[winner] == last_alone(winner, 1500, 1500, 1500) < 0


def test_an_abandoned_game_costs_those_who_went_and_a_cancelled_one_nobody():
    scene = rated_scene(1500, "normal", "normal")
    cancelled = Scene(play.end(scene.table, scene.now, "cancelled", "lobby").table)
    scene.disconnect(0)
    scene.wake()

    assert scene.view.result.reason == "abandoned"
    assert changes(scene)[0] < 0
    assert changes(cancelled) == []


def test_an_idle_game_costs_only_the_one_who_was_to_play():
    scene = rated_scene(1500, 1500, 1500, turn_seconds=0)
    idler = scene.view.turn.seat
    scene.wake()
    assert [n for n, change in enumerate(changes(scene)) if change] == [idler]


@pytest.mark.parametrize("ours", [True, False])
def test_a_game_that_nobody_comes_back_to_costs_nothing_if_the_outage_was_ours(ours):
    scene = rated_scene(1500, 1500, "normal")
    scene.play_until_turn_of(2)
    for number in 0, 1:
        scene.disconnect(number)
    if ours:
        outage(scene)
    while scene.table.status == "playing":
        scene.wake()

    assert scene.view.result.cause == "everyone_left"
    assert changes(scene) == [] if ours else max(changes(scene)[:2]) < 0


def test_an_outage_excuses_only_those_who_were_there_and_have_not_played_since():
    scene = rated_scene(1500, 1500, 1500, 1500)
    scene.autopilot(0, on=True)
    for _ in range(8):
        scene.wake() if scene.view.turn.seat == 0 else scene.play()
    outage(scene)
    scene.autopilot(1, on=True)
    for _ in range(8):
        scene.wake() if scene.view.turn.seat in (0, 1) else scene.play()
    scene.autopilot(2, on=True)
    finish(scene)

    before, cut_off, afterwards, _ = changes(scene)
    assert max(before, afterwards) < 0 <= (cut_off or 0)


def test_twenty_games_put_nearly_all_who_differ_in_strength_in_order():
    first, twentieth = simulate(100, (1, 20)).values()
    assert first.far_in_order < 0.8 < 0.95 < twentieth.far_in_order
    assert twentieth.error < SPREAD / 2
