from msgspec.structs import replace

from blackbeard_server.table.play_times import play_times
from tests.harness.table import START, Scene


def play_after(scene, gaps):
    times = []
    for gap in gaps:
        scene.now += gap
        scene.play()
        times.append(scene.now)
    return times


def test_each_card_keeps_its_time_to_the_millisecond():
    scene = Scene.seated(3)
    times = play_after(scene, [5, 0, 127, 128, 16_383, 16_384, 7 * 24 * 3_600_000])
    assert play_times(scene.table) == times


def test_a_node_whose_clock_is_behind_puts_no_card_before_the_last():
    scene = Scene.seated(3)
    play_after(scene, [100, -30, 50])
    assert play_times(scene.table) == [START + 100, START + 100, START + 120]


def test_cards_from_before_the_first_release_last_stored_the_table_have_no_time():
    scene = Scene.seated(3)
    play_after(scene, [10, 10])
    scene.table = replace(scene.table, played_at=None, gaps=b"")
    times = play_after(scene, [10, 10])
    assert play_times(scene.table) == [None, None, *times]
