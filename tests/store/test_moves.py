import pytest

from blackbeard_server.store.tables import codec, moves
from tests.faults.moves import finish, key_of
from tests.harness.wire import level, play_cards, seat_people


@pytest.fixture
def decoded(monkeypatch):
    """Grows with each whole state that any node decodes."""
    states, decode = [], codec.decode
    monkeypatch.setattr(codec, "decode", lambda *given: states.append(given) or decode(*given))
    return states


async def test_a_follower_that_is_sent_only_cards_has_just_what_redis_has(
    start_node, connect, redis, decoded
):
    nodes = [await start_node() for _ in range(3)]
    wires = [await connect(node) for node in nodes]
    table = await seat_people(wires, rounds=2, turn_seconds=600)
    decoded.clear()

    for _ in range(70):
        await play_cards(wires, table, 1)
        copies = [node.parts.live.tables[table].cache.stored.table for node in nodes]
        assert {codec.encode(copy).decode() for copy in copies} == {
            redis.call("HGET", key_of(table), "state")
        }

    assert len(decoded) < 10, "only a node that finds itself behind reads the table"


async def test_a_node_with_other_rules_is_sent_the_state(start_node, connect, decoded, monkeypatch):
    west = await start_node()
    wires = [await connect(await start_node()) for _ in range(3)]
    table = await seat_people(wires, rounds=1, turn_seconds=600)
    spectator = await connect(west)
    await spectator.ok("watch", table=table)
    monkeypatch.setattr(moves, "CHANNEL", "moves:other:")
    decoded.clear()

    await finish(wires, table)

    await level([*wires, spectator], table)
    assert len(spectator.events(table, "card_played")) == 60
    assert len(decoded) >= 3 * 60
