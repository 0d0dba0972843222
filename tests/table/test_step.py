from functools import partial

from blackbeard_server.table.play import play
from blackbeard_server.table.seating import emote
from tests.harness.table import Scene


def test_every_card_but_the_last_can_be_replayed():
    scene, replayable = Scene.seated(2, bots=2, rounds=2), []
    while turn := scene.view.turn:
        scene.play() if turn.seat < 2 else scene.wake()
        replayable.append(scene.move is not None)
    assert replayable == [True] * 119 + [False]


def test_a_card_that_comes_with_any_other_change_cannot():
    scene = Scene.seated(3)
    seat = scene.view.turn.seat
    assert scene.wake()[0].by == "timeout"
    assert scene.move is None

    scene.play_until_turn_of(seat)
    scene.play()  # It also clears the count of timeouts.
    assert scene.move is None

    game = scene.table.game
    mover = {"player_id": f"p{game.seat_to_play}"}
    card = partial(play, **mover, turn=game.turn, card=game.legal_cards()[0])
    scene.do(partial(emote, **mover, phrase="arr"), card)
    assert scene.move is None
