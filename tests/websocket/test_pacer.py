from types import SimpleNamespace

import pytest

from blackbeard_server.websocket import pacer
from tests.harness.wire import play_cards, seat_people


@pytest.fixture
def machine(monkeypatch):
    machine = SimpleNamespace(now=100.0, cpu=1.0, rests=[])
    fake = SimpleNamespace(
        monotonic=lambda: machine.now, thread_time=lambda: machine.cpu, sleep=machine.rests.append
    )
    monkeypatch.setattr(pacer, "time", fake)
    return machine


@pytest.mark.parametrize(("share", "rest_ms"), [(0, 7), (0.05, 7), (0.2, 4), (0.5, 1), (1, 0)])
def test_the_busier_a_node_the_less_it_rests(machine, share, rest_ms):
    node = pacer.Pacer(lambda: pacer.LEAST_TABLES, lambda: False)
    machine.now += 1
    machine.cpu += share
    node.end_round()
    assert machine.rests == pytest.approx([rest_ms / 1000])


def test_it_does_not_rest_while_a_card_waits_for_redis(machine):
    pacer.Pacer(lambda: pacer.LEAST_TABLES, lambda: True).end_round()
    assert not machine.rests


async def test_a_node_rests_only_once_it_has_many_tables(machine, server, connect, monkeypatch):
    monkeypatch.setattr(pacer, "LEAST_TABLES", 2)
    wires = [await connect(server) for _ in range(3)]
    table = await seat_people(wires)
    await play_cards(wires, table, 6)
    assert not machine.rests

    await wires[0].ok("create_table", seats=3)
    await play_cards(wires, table, 6)
    assert len(machine.rests) >= 6
