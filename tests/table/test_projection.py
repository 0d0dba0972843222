import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from blackbeard_protocol.cards import POINTS
from blackbeard_protocol.replies import Update
from blackbeard_server.game.dealer import sort_hand
from blackbeard_server.live_tables.frames import Frames
from blackbeard_server.table.projection import view_of, you_of
from tests.harness.table import Scene


def frame(frames, player_id, events=b"[]", delta=False):
    return frames.addressed(frames.public(7, events, delta), player_id)


def random_steps(scene, luck):
    """Fills the table and plays it out, with every kind of change on the way."""
    people = sum(seat.bot is None for seat in scene.table.seats)
    for number in range(1, people):
        yield scene.join(number)
    while turn := scene.view.turn:
        someone = luck.randrange(people)
        scene.now += luck.randrange(500)
        match luck.randrange(12):
            case 0:
                yield scene.disconnect(someone)
            case 1 | 2:
                yield scene.connect(someone)
            case 3:
                yield scene.autopilot(someone, luck.random() < 0.3)
            case 4 if not scene.view.paused_until or luck.random() < 0.1:
                yield scene.wake()
            case _ if turn.seat < people:
                yield scene.play(luck.choice(scene.table.game.legal_cards()))


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@settings(max_examples=5, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(), bots=st.integers(0, 1))
def test_merged_deltas_and_whole_frames_equal_the_models_at_every_step(seats, seed, bots):
    scene = Scene.seated(1, bots, empty=seats - bots - 1, seed=str(seed), rounds=2)
    frames = Frames(scene.table)
    merged = json.loads(frame(frames, "p0", None))["view"]
    for events in random_steps(scene, random.Random(seed)):
        if not events:
            continue
        table = scene.table
        frames.advance(table)
        view = view_of(table)
        delta = json.loads(frame(frames, "p0", delta=True))["view"]
        assert not [name for name, value in delta.items() if merged[name] == value]
        merged |= delta
        assert merged == view.model_dump()
        for player_id in ("p0", "p1", "spectator"):
            seat = table.seat_of(player_id)
            you = None if seat is None else you_of(table, seat)
            update = Update(
                table="TABLE", seq=table.seq, now=7, resync=False, events=[], view=view, you=you
            )
            assert json.loads(frame(frames, player_id)) == update.model_dump()
    assert merged["status"] == "ended"


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_redealing_the_unseen_cards_changes_no_byte_that_a_seat_gets(seats):
    """So nobody can tell, either, that another seat has only one legal card."""
    scene, luck = Scene.seated(seats, rounds=1), random.Random(seats)
    while scene.view.turn:
        game = scene.table.game
        for seat in [*range(seats), None]:
            unseen = [card for n, hand in enumerate(game.hands) if n != seat for card in hand]
            luck.shuffle(unseen)
            hands = tuple(
                hand if n == seat else sort_hand([unseen.pop() for _ in hand])
                for n, hand in enumerate(game.hands)
            )
            redealt = replace(scene.table, game=replace(game, hands=hands))
            assert frame(Frames(redealt), f"p{seat}") == frame(Frames(scene.table), f"p{seat}")
        scene.play(luck.choice(game.legal_cards()))


def test_the_rounds_tricks_and_points_show_until_it_ends_and_the_last_trick_after():
    scene = Scene.seated(4, rounds=2)
    for _ in range(56):
        scene.play()
    view = scene.view
    assert (len(view.tricks), view.last_trick, view.cards_left) == (14, view.tricks[-1], [1] * 4)
    assert [sum(POINTS[card] for card in cards) for cards in view.taken] == view.points
    assert all(POINTS[card] for cards in view.taken for card in cards)
    assert sum(view.points) == sum(trick.points for trick in view.tricks) > 0

    for _ in range(4):
        events = scene.play()

    view = scene.view
    kinds = ["card_played", "trick_taken", "round_ended", "round_started"]
    assert [event.type for event in events] == kinds
    assert (view.round, view.tricks, view.points, view.taken) == (2, [], [0] * 4, [[]] * 4)
    assert view.last_trick.cards == events[1].cards
    assert view.scores == [view.totals] == [events[2].points]
    assert (view.turn.number, view.turn.seat) == (60, events[3].leader)


def test_a_taken_trick_is_cannon_fire_if_it_was_while_in_play():
    scene, kinds = Scene.seated(4, rounds=2), set()
    while trick := scene.view.trick:
        events = scene.play()
        if len(trick.cards) == 3:
            assert events[1].cannon_fire == scene.view.last_trick.cannon_fire == trick.cannon_fire
            kinds.add(trick.cannon_fire)
    assert kinds == {True, False}
