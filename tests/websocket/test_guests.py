"""Who the operator lets in."""

import pytest

from blackbeard_server.players.blocked_names import BlockedNames
from blackbeard_server.support.failure import Failure
from tests.lobbies.desk import Desk


@pytest.fixture
def words(tmp_path):
    file = tmp_path / "words.txt"
    file.write_bytes("\ufeffScurvy\r\n\r\n  bilge  rat \r\nÉcume\r\n".encode())
    return file


async def test_without_guests_only_a_lobbys_users_get_in(start_node, server, connect):
    guest, closed = await connect(server), await start_node(guests=False)
    token = (await (await Desk.add(closed)).token("Anne"))["token"]
    wire = await connect(closed, hello=False)

    for fields in ({}, {"token": guest.token}):
        assert await wire.refused("hello", protocol=1, **fields) == "forbidden"
    assert (await wire.hello(token=token)).welcome["player"]["name"] == "Anne"


@pytest.mark.parametrize(
    "name", ["scurvy", "xSCURVYx", "Scür\u200bvy", "\uff33curvy", "Bilge\u00a0Rat", "ecume"]
)
def test_a_word_is_found_however_it_is_written(words, name):
    assert BlockedNames(words).blocks(name)


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("doubloon", "d\u043eubl\u03bfon"),
        ("doubloon", "D\u041eU\u0412L\u039fO\u039d"),
        ("bilge", "B\u0406LGE"),
        ("\u0432\u043e\u0440", "\u0412op"),
    ],
)
def test_a_lookalike_from_another_script_hides_no_word(words, word, name):
    words.write_text(word, "utf-8")
    assert BlockedNames(words).blocks(name)
    assert not any(map(BlockedNames(words).blocks, ["Ольга", "Νίκος", "Bebop"]))


def test_other_names_pass(words):
    assert not any(map(BlockedNames(words).blocks, ["Curvy", "Bilge", "Anne", "安"]))
    assert not BlockedNames(None).blocks("scurvy")


def test_a_file_in_another_encoding_is_named(words):
    words.write_text("scurvy", "utf-16")
    with pytest.raises(Failure, match=r"BLACKBEARD_BLOCKED_NAMES_FILE.*utf-8"):
        BlockedNames(words)


async def test_a_blocked_name_is_refused_but_locks_nobody_out(start_node, server, connect, words):
    early = await connect(server, name="Scurvy Dog")
    strict = await start_node(blocked_names_file=words)

    error = await (await connect(strict, hello=False)).request("hello", protocol=1, name="scurvy")
    assert (error["code"], error["field"]) == ("invalid_request", "name")
    assert error["reason"] == "name_blocked"
    for fields in ({}, {"name": "Scurvy Dog"}):
        back = await connect(strict, token=early.token, **fields)
        assert back.id == early.id
        assert back.welcome["player"]["name"].startswith("Guest ")
    token = (await (await Desk.add(strict)).token("Scurvy"))["token"]
    assert (await connect(strict, token=token)).welcome["player"]["name"] == "Scurvy"
