from functools import partial

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.table import clock, seating
from blackbeard_server.table.clock import DAY, HOUR, MINUTE
from tests.harness.table import START, Scene


def test_a_bot_plays_one_card_when_the_deadline_passes():
    scene = Scene.seated(3)
    assert scene.view.turn.deadline == START + 30_000
    assert clock.bot_due(scene.table, START + 29_999) is None

    [played] = scene.wake()

    assert (played.by, scene.now) == ("timeout", START + 30_000)
    assert not scene.view.seats[played.seat].autopilot


def test_the_next_deadline_runs_from_now_so_an_outage_costs_one_card():
    scene = Scene.seated(3)
    scene.now += HOUR
    scene.wake()
    assert scene.view.turn.deadline == START + HOUR + 30_000


def test_two_timeouts_in_a_row_turn_autopilot_on_until_the_player_plays():
    scene = Scene.seated(3)
    for _ in range(2):
        scene.play_until_turn_of(0)
        scene.wake()
    assert scene.view.seats[0].autopilot

    scene.play_until_turn_of(0)
    began = scene.now
    assert scene.wake()[0].by == "autopilot"
    assert scene.now == began + 800

    scene.play_until_turn_of(0)
    scene.play()
    assert not scene.view.seats[0].autopilot


def test_a_card_between_two_timeouts_keeps_the_seat():
    scene = Scene.seated(3)
    for move in (scene.wake, scene.play, scene.wake):
        scene.play_until_turn_of(0)
        move()
    assert not scene.view.seats[0].autopilot


def test_autopilot_emotes_and_reconnecting_leave_the_deadline_alone():
    scene = Scene.seated(3)
    turn = scene.view.turn
    for stall in (
        partial(scene.autopilot, turn.seat, True),
        partial(scene.autopilot, turn.seat, False),
        partial(scene.disconnect, turn.seat),
        partial(scene.connect, turn.seat),
        partial(scene.do, partial(seating.emote, player_id="p0", phrase="arr")),
    ):
        scene.now += 1000
        assert stall()
        assert scene.view.turn == turn


def test_autopilot_never_plays_later_than_the_deadline():
    scene = Scene.seated(3, bot_delay_ms=5000)
    scene.now += 29_000
    scene.autopilot(scene.view.turn.seat, True)
    assert clock.due_at(scene.table) == START + 30_000


def test_a_bot_waits_as_long_over_a_forced_card_as_over_a_choice():
    scene = Scene.seated(1, bots=3, rounds=2)
    waits = {True: set(), False: set()}
    while turn := scene.view.turn:
        began, forced = scene.now, len(scene.table.game.legal_cards()) == 1
        if turn.seat == 0:
            scene.play()
        else:
            scene.wake()
            waits[forced].add(scene.now - began)
    assert waits == {True: {800}, False: {800}}


def test_a_bots_card_passes_the_same_check_as_a_persons():
    scene = Scene.seated(3)
    game = scene.table.game
    while not (illegal := set(game.hands[game.seat_to_play]) - set(game.legal_cards())):
        scene.play()
        game = scene.table.game
    scene.now = clock.due_at(scene.table)
    foreign = game.hands[game.seat_to_play - 1][0]

    for card, code in [(min(illegal), "must_follow"), (foreign, "card_not_in_hand")]:
        with pytest.raises(Refusal) as refusal:
            scene.do(partial(clock.play_for_seat, game=game, card=card))
        assert refusal.value.code == code


def test_a_bots_card_is_dropped_if_its_player_came_back_while_it_thought():
    scene = Scene.seated(3)
    game = scene.table.game
    scene.autopilot(game.seat_to_play, True)
    scene.now += 800
    scene.autopilot(game.seat_to_play, False)
    assert scene.do(partial(clock.play_for_seat, game=game, card=game.legal_cards()[0])) is None


def test_play_pauses_once_everyone_is_on_autopilot_and_disconnected():
    scene = Scene.seated(2, bots=1)
    scene.autopilot(0, True)
    scene.disconnect(0)
    scene.disconnect(1)
    assert scene.view.paused_until is None

    scene.autopilot(1, True)
    assert (scene.view.paused_until, scene.view.turn.deadline) == (START + 10 * MINUTE, None)

    scene.now += MINUTE
    scene.connect(1)
    assert (scene.view.paused_until, scene.view.turn.deadline) == (None, scene.now + 30_000)


def test_a_lone_persons_table_waits_a_fortnight_and_is_then_abandoned():
    scene = Scene.seated(1, bots=2)
    scene.disconnect(0)
    assert scene.view.paused_until == START + 14 * DAY

    assert [event.type for event in scene.wake()] == ["game_ended"]
    assert scene.now == START + 14 * DAY
    result = scene.view.result
    assert (result.reason, result.cause, result.places) == ("abandoned", "everyone_left", [])
    assert (scene.view.turn, scene.view.paused_until) == (None, None)


@pytest.mark.parametrize(
    ("table", "hours", "reason"),
    [
        ({"people": 1, "empty": 2}, 24, "cancelled"),
        ({"people": 1, "empty": 2, "public": True}, 1, "cancelled"),
        ({"people": 3, "turn_seconds": 0}, 7 * 24, "abandoned"),
    ],
)
def test_an_idle_table_ends(table, hours, reason):
    scene = Scene.seated(**table)
    scene.wake()
    assert (scene.now, scene.view.result.reason) == (START + hours * HOUR, reason)
    assert clock.due_at(scene.table) is None


def test_a_pause_lasts_three_turn_clocks_if_that_is_longer():
    scene = Scene.seated(2, bots=1, turn_seconds=24 * 3600)
    for number in range(2):
        scene.autopilot(number, True)
        scene.disconnect(number)
    assert scene.view.paused_until == START + 3 * DAY


@pytest.mark.parametrize(
    ("back_at", "excused"), [(-1, False), (26_999, False), (27_000, True), (HOUR, True)]
)
def test_a_deadline_is_excused_once_if_it_fell_in_an_outage_or_just_after(back_at, excused):
    scene = Scene.seated(3)
    excuse = partial(clock.excuse_outage, back_at=START + back_at)
    scene.now += max(30_000, back_at)

    assert bool(scene.do(excuse)) == excused

    assert scene.view.turn.deadline == (scene.now if excused else START) + 30_000
    scene.now += 30_000
    assert scene.do(excuse) is None


def test_an_outage_abandons_no_paused_game():
    scene = Scene.seated(1, bots=2)
    scene.disconnect(0)
    scene.now += 15 * DAY
    scene.do(partial(clock.excuse_outage, back_at=scene.now))
    assert scene.view.paused_until == scene.now + 30_000
