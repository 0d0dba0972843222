import asyncio
import json
import sys

import pytest
from typer.testing import CliRunner

from blackbeard_server.support.failure import Failure
from blackbeard_server.table.play import end
from blackbeard_server.table.record import record_of
from blackbeard_tools.cli.review import app
from tests.coach.asking import answer
from tests.coach.games import new_table, play_on

TABLES = play_on(new_table("command", seats=6, rounds=2), ["random"] * 6)


def review(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def save(tmp_path):
    def save(table=TABLES[-1], change=lambda record: None):
        record = record_of(table).model_dump()
        change(record)
        (path := tmp_path / "game.json").write_text(json.dumps(record))
        return path

    return save


async def test_from_an_address_it_says_what_the_server_does(server, finish):
    player, table = await finish(server)
    url = f"{server.http}/v1/tables/{table}/record"

    own, bots = [await asyncio.to_thread(review, url, "--seat", n, "--json") for n in (0, 1)]

    rounds = [(await answer(player, table)).json()]
    assert json.loads(own.stdout) == {"table": table, "seat": 0, "rounds": rounds}
    assert own.stderr == "1/1 rounds\n"
    assert json.loads(bots.stdout)["rounds"][0]["cards"]


def test_it_lists_what_went_wrong(save):
    arguments = save(), "--seat", 2, "--round", 2
    [played] = json.loads(review(*arguments, "--json").stdout)["rounds"]
    faults = [card for card in played["cards"] if card["verdict"] != "good"]

    lines = review(*arguments).stdout.splitlines()

    rows = [line.split() for line in lines[2:-3]]
    assert faults
    for row, card in zip(rows, faults, strict=True):
        assert row[:2] == ["2", str(card["turn"] % 60 // 6 + 1)]
        assert f"{card['card']} {card['best']} {card['cost']:.2f} {card['verdict']}" in " ".join(
            row
        )
    assert f"Choices: {len(played['cards'])}." in lines[-2]


def test_an_abandoned_game_is_judged_as_far_as_it_went(save):
    abandoned = end(TABLES[12], 0, "abandoned", "idle").table
    [played] = json.loads(review(save(abandoned), "--seat", 0, "--json").stdout)["rounds"]
    assert 0 < len(played["cards"]) <= 2


@pytest.mark.parametrize(
    ("arguments", "change", "message"),
    [
        (["--seat", 6], len, "seats 0 to 5"),
        (["--seat", 0, "--round", 3], len, "rounds 1 to 2"),
        (["--seat", 0], lambda r: r["rounds"].clear(), "No card was played"),
        (["--seat", 0], lambda r: r["rounds"][1]["hands"][3].pop(), "rounds.1.hands"),
        (["--seat", 0], lambda r: r["rounds"][0]["plays"].pop(7), "rounds.0.plays.7"),
        (["--seat", 0], lambda r: r["rounds"][0]["plays"][0].update(seat=9), "plays.0.seat"),
        (["--seat", 0], lambda r: r["options"].update(joker_then_pirate="x"), "joker_then_pirate"),
        (["--seat", 0], lambda r: r.pop("seats"), "not a record"),
    ],
)
def test_bad_input_is_named(save, arguments, change, message):
    with pytest.raises(Failure, match=message):
        review(save(change=change), *arguments)


def test_it_says_why_numba_does_not_load(save, monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs another NumPy')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "numba", raising=False)
    with pytest.raises(Failure, match="needs another NumPy"):
        review(save(), "--seat", 0)
