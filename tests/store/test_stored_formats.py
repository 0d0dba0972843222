"""Every format that a release has stored must open, whole, for ever.

format_1.json is a store as its node left it when killed, and what that node's clients had seen.
Never edit it: add a file for each new format.
"""

import asyncio
import json
from pathlib import Path

import pytest

from blackbeard_protocol.record import Record
from blackbeard_tools.verify.checking import check_record
from tests.lobbies.desk import PAIR, Desk, sit

SAVED = json.loads(Path(__file__).with_name("format_1.json").read_text())
SEEN = SAVED["seen"]


@pytest.fixture
async def server(redis, clock, start_node):
    for command in SAVED["commands"]:
        redis.call(*command)
    clock.skew = SAVED["stored_at"] - clock.now()
    return await start_node()


def includes(whole, part):
    """Equal, but for the fields that later releases add."""
    if isinstance(part, dict):
        return all(name in whole and includes(whole[name], part[name]) for name in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(includes, whole, part))
    return whole == part


async def test_its_tables_lists_and_records_read_as_they_did(server):
    for table, view in SEEN["views"].items():
        assert includes((await server.get(f"/v1/tables/{table}")).json()["view"], view)
    listed = (await server.get("/v1/tables")).json()["tables"]
    assert [entry["table"] for entry in listed] == [SEEN["waiting"]]
    assert includes((await server.get(f"/v1/tables/{SEEN['ended']}/record")).json(), SEEN["record"])


async def test_its_players_come_back_and_finish_their_game(server, connect):
    table = SEEN["playing"]
    wires = [await connect(server, token=token) for token in SEEN["tokens"]]
    for wire, you in zip(wires, SEEN["yous"], strict=True):
        assert table in wire.welcome["tables"]
        await wire.ok("watch", table=table)
        assert includes(wire.you(table), you)
    options = {"rounds": 2, "turn_seconds": 3600}
    assert await wires[0].ok("create_table", seats=3, key="first", options=options) == table

    await asyncio.gather(*(wire.play_out(table) for wire in wires))

    record = Record.model_validate((await server.get(f"/v1/tables/{table}/record")).json())
    assert record.result.reason == "finished"
    check_record(record, SEEN["views"][table]["seed_hash"], ["arr"])


async def test_its_lobby_keeps_its_key_feed_and_reservation(server, connect):
    desk, reservation = Desk(server, SEEN["lobby_key"]), SEEN["reservation"]
    assert includes((await desk.feed())["items"], SEEN["feed"])
    assert (await desk.open(PAIR, key="pair", join_seconds=3600))["table"] == reservation["table"]

    wires = [await sit(connect, server, reservation, seat) for seat in (0, 1)]

    assert wires[1].view(reservation["table"])["status"] == "playing"


async def test_what_it_did_not_keep_is_null_and_todays_rules_hold_at_its_tables(server, connect):
    ended = (await server.get(f"/v1/tables/{SEEN['ended']}/record")).json()
    assert ended["created_at"] <= ended["ended_at"] <= SAVED["stored_at"]
    assert {ended["started_at"], *(play["at"] for play in ended["rounds"][0]["plays"])} == {None}
    assert (await server.parts.live.tables.timeline(SEEN["ended"])).items == []
    cancelled = (await server.get(f"/v1/tables/{SEEN['feed'][0]['table']}")).json()
    assert cancelled["view"]["result"]["cause"] is None

    table, guest = SEEN["waiting"], await connect(server)
    await guest.ok("join_table", table=table)
    server.clock.advance(seconds=11)  # The node that its host was on is found dead.
    await guest.until(lambda: not guest.view(table)["seats"][0]["connected"])
    server.clock.advance(seconds=31)

    await guest.until(lambda: guest.view(table)["host"] == guest.you(table)["seat"])
