import numpy as np
import pytest

from blackbeard_server.bots.bits import BIT, CODE, pack
from blackbeard_server.bots.search import styles
from blackbeard_server.bots.search.playouts import play_out
from blackbeard_server.bots.search.scene import Scene, after, legal
from blackbeard_server.bots.search.traits import MOMENTS, TRAITS
from blackbeard_server.table.play import play_card
from tests.bots.positions import SIZES_AND_OPTIONS, new_table, random_round

WEIGHTS = styles.load()


def first_scene(table, option):
    seats = len(table.seats)
    return Scene(seats, option == "cannon_fire", table.game.leader, seats - 1)


def test_there_is_a_weight_for_every_trait():
    # Compiled code checks no bounds.
    assert WEIGHTS.shape[1:] == (len(MOMENTS), TRAITS)


@pytest.mark.parametrize(("seats", "option"), SIZES_AND_OPTIONS)
def test_a_scene_follows_the_rules(seats, option):
    for seed in range(20):
        tables = list(random_round(seats, option, seed))
        scene = first_scene(tables[0], option)
        for table in tables[1:]:
            scene = after(scene, scene.held ^ sum(map(pack, table.game.hands)))
            assert scene.seat == table.game.seat_to_play
            assert legal(scene, pack(table.game.hands[scene.seat])) == pack(
                table.game.legal_cards()
            )


@pytest.mark.parametrize(("seats", "option"), SIZES_AND_OPTIONS)
def test_a_playout_plays_legal_cards_and_scores_as_the_rules_do(seats, option):
    for seed in range(8):
        table = new_table(seats, option, seed)
        start = scene = first_scene(table, option)
        deal = np.array([[pack(hand) for hand in table.game.hands]])
        seated = (np.arange(seats)[None] + seed) % len(WEIGHTS)
        first = card = BIT[table.game.legal_cards()[-1]]
        while (table := play_card(table, 0, CODE[card], "bot").table).status == "playing":
            scene = after(scene, card)
            hand = pack(table.game.hands[scene.seat])
            card = styles.favourite(WEIGHTS, seated[0, scene.seat], scene, hand)
        assert tuple(play_out(WEIGHTS, start, deal, seated, first)[0]) == table.game.scores[0]
