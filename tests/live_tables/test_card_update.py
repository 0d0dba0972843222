import pytest

from blackbeard_server.live_tables import card_update, live_table
from blackbeard_server.store import codec
from tests.faults.moves import finish
from tests.harness.wire import level, play_cards, seat_people, to_play


@pytest.fixture
async def game(start_node, connect):
    """A table at which each seat has a node of its own, and has played."""
    nodes = [await start_node() for _ in range(3)]
    wires = [await connect(node, deltas=True) for node in nodes]
    table = await seat_people(wires, rounds=1, turn_seconds=600)
    await play_cards(wires, table, 3)
    return nodes, wires, table


async def test_a_follower_decodes_the_table_only_to_play(game, monkeypatch):
    _, wires, table = game
    decoded, decode = [], codec.decode
    monkeypatch.setattr(codec, "decode", lambda *given: decoded.append(1) or decode(*given))

    await play_cards(wires, table, 30)

    assert 20 <= len(decoded) < 40, "and not two followers for each of 30 cards"
    await finish(wires, table)


async def test_those_who_come_later_get_the_table_as_it_is(game, connect):
    nodes, wires, table = game
    ((mover, _),) = await play_cards(wires, table, 1)
    seated = to_play(wires, table)
    assert seated is not mover
    node = nodes[wires.index(seated)]

    spectator, device = await connect(node), await connect(node, token=seated.token, deltas=True)
    for newcomer in (spectator, device):
        await newcomer.ok("watch", table=table)
    for _ in range(4):
        await level([*wires, spectator, device], table)
        assert spectator.view(table) == device.view(table) == mover.view(table)
        assert (spectator.you(table), device.you(table)) == (None, seated.you(table))
        await play_cards(wires, table, 1)


async def test_a_card_that_another_release_rendered_is_rendered_anew(game, monkeypatch):
    _, wires, table = game

    def pack_as_another_release(card):
        return b"0" * 8 + card_update.pack(card)[8:].replace(b"cards_left", b"cards_held")

    monkeypatch.setattr(live_table, "pack", pack_as_another_release)

    assert "cards_held" not in await finish(wires, table)
