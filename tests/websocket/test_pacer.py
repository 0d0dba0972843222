from types import SimpleNamespace

import pytest

from blackbeard_server.websocket import pacer
from tests.harness.wire import play_cards, seat_people


@pytest.fixture
def machine(monkeypatch):
    machine = SimpleNamespace(cpu=100.0, rests=[])
    fake = SimpleNamespace(thread_time=lambda: machine.cpu, sleep=machine.rests.append)
    monkeypatch.setattr(pacer, "time", fake)
    return machine


def test_a_round_rests_for_what_its_work_left_of_it(machine):
    busy = pacer.Pacer(lambda: pacer.LEAST_TABLES)
    for work in (1, 0.001, 0.006, 0.004):
        machine.cpu += work
        busy.end_round()
    assert machine.rests == pytest.approx([0.004, 0.001])


async def test_a_node_rests_only_once_it_has_many_tables(server, connect, machine, monkeypatch):
    monkeypatch.setattr(pacer, "LEAST_TABLES", 2)
    wires = [await connect(server) for _ in range(3)]
    table = await seat_people(wires)
    await play_cards(wires, table, 6)
    assert not machine.rests

    await wires[0].ok("create_table", seats=3)
    await play_cards(wires, table, 6)
    assert len(machine.rests) >= 6
