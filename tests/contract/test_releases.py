"""Both promises, held against the code of each real release."""

import asyncio
import json
import re
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from blackbeard_protocol.record import Record
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.version import VERSION
from blackbeard_tools.verify.checking import check_record
from tests.harness.launch import launch
from tests.harness.releases import RELEASES, VERSIONS, Release
from tests.harness.server import eventually
from tests.harness.wire import FAST, level, play_cards, seat_people
from tests.lobbies.desk import PAIR, Desk, sit
from tests.players.app import App, everything_in, play_solo
from tests.store.test_stored_formats import includes

ROOT = Path(__file__).parents[2]

GAME_IN_JAVASCRIPT = """
import { createRequire } from "node:module";
const [library, modules, url] = process.argv.slice(1);
const { Client } = await import(library);
const client = new Client(url, { WebSocket: createRequire(modules)("ws") });
const options = { rounds: 1, bot_delay_ms: 0 };
const table = await client.createTable({ seats: 3, bots: ["easy", "easy"], options });
const act = () => {
  if (table.you.legal.length) table.play(table.you.legal[0]);
  if (table.view.result) console.log(JSON.stringify(table.view.totals)), process.exit(0);
};
table.on("update", act);
act();
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    return Release.unpack(request.param, tmp_path_factory.mktemp("release"))


async def output_of(*command):
    process = await asyncio.create_subprocess_exec(*map(str, command), stdout=PIPE, stderr=PIPE)
    output, errors = await process.communicate()
    assert process.returncode == 0, errors.decode()
    return output.decode()


async def checked_record(node, table):
    record = (await node.get(f"/v1/tables/{table}/record")).json()
    check_record(Record.model_validate(record))
    assert record["result"]["reason"] == "finished"
    return record


async def test_its_python_library_plays_on_todays_server(release, server):
    where = "import blackbeard_client as c, blackbeard_protocol as p; print(c.__file__, p.__file__)"
    assert (await output_of(*release.python, "-c", where)).count(str(release.folder)) == 2

    example = release.folder / "clients/python/examples/play_bots.py"
    first_line = (await output_of(*release.python, example, server.http)).splitlines()[0]

    assert sum(json.loads(first_line.partition(":")[2])) == 150


@pytest.mark.needs("node")
async def test_its_javascript_library_plays_on_todays_server(release, server):
    library, modules = release.folder / "clients/js/src/index.js", f"{ROOT}/clients/js/"

    totals = await output_of(
        "node", "--input-type=module", "-e", GAME_IN_JAVASCRIPT, library, modules, server.http
    )

    assert sum(json.loads(totals)) == 25


async def test_a_data_folder_that_it_wrote_opens_whole(release, tmp_path, connect):
    folder = ("--data-dir", tmp_path / "data")
    async with launch(*folder, command=release.blackbeard) as old:
        added = await output_of(*release.blackbeard, "lobby", "add", "inn", "--json", *folder)
        desk = Desk(old, json.loads(added)["key"])
        wires = [await connect(old) for _ in range(3)]
        ended = await wires[0].ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)
        await wires[0].play_out(ended)
        record = (await old.get(f"/v1/tables/{ended}/record")).json()
        playing = await seat_people(wires, rounds=1, turn_seconds=3600)
        await play_cards(wires, playing, 7)
        reservation = await desk.open(PAIR, key="pair", join_seconds=3600)
        cancelled = (await desk.cancel((await desk.open())["table"]))["table"]
        feed = await eventually(lambda: desk.notices(cancelled))
        old.process.terminate()
        await old.exit_status()

    async with launch(*folder) as new:
        assert includes(await checked_record(new, ended), record)
        back = [await connect(new, token=wire.token) for wire in wires]
        for now, then in zip(back, wires, strict=True):
            assert now.welcome["tables"] == [playing]
            await now.ok("watch", table=playing)
            assert includes(now.you(playing), then.you(playing))
        await asyncio.gather(*(wire.play_out(playing) for wire in back))
        await checked_record(new, playing)
        desk = desk.at(new)
        assert includes((await desk.feed())["items"], feed)
        again = await desk.open(PAIR, key="pair", join_seconds=3600)
        assert again["table"] == reservation["table"]
        seated = [await sit(connect, new, reservation, seat) for seat in (0, 1)]
        assert seated[1].view(again["table"])["status"] == "playing"


async def test_a_new_node_will_not_start_beside_release_one(redis, start_node, tmp_path):
    first = Release.unpack(RELEASES[0], tmp_path)
    async with launch("--redis-url", redis.url, command=first.blackbeard) as old:
        with pytest.raises(Failure, match=r"release 1\.0 .* upgrade them all to 1\.1"):
            await start_node()
        old.process.kill()
        await old.exit_status()
        assert (await (await start_node()).get("/readyz")).status_code == 200


async def test_a_rule_is_refused_while_a_node_that_does_not_know_it_lives(
    redis, server, connect, tmp_path
):
    wire, before = await connect(server), Release.unpack("b08187a", tmp_path)
    rotating = {"type": "create_table", "seats": 4, "options": {"next_leader": "rotate"}}
    async with launch("--redis-url", redis.url, command=before.blackbeard) as old:
        refusal = await wire.send_raw(json.dumps(rotating))
        assert (refusal["code"], refusal["reason"]) == ("unavailable", "upgrading")
        await wire.ok("create_table", seats=4, options={"next_leader": "blackbeard"})
        old.process.terminate()
        await old.exit_status()
    assert (await wire.send_raw(json.dumps(rotating)))["type"] == "ok"


def test_every_package_has_one_version_and_no_release_had_it():
    def found(file, pattern):
        return re.search(pattern, (ROOT / file).read_text(), re.MULTILINE)[1]

    assert {
        found("pyproject.toml", '^version = "(.*)"'),
        found("clients/python/pyproject.toml", '^version = "(.*)"'),
        found("clients/js/package.json", '"version": "(.*)"'),
        found("clients/dart/pubspec.yaml", "^version: (.*)"),
    } == {VERSION}
    assert VERSION.removesuffix(".0") not in VERSIONS.values()


async def test_the_release_before_shares_tables_with_a_new_node(redis, server, connect, tmp_path):
    release = Release.unpack(RELEASES[-1], tmp_path / "release")

    async def play_to_the_end(wires, table):
        await asyncio.gather(*(wire.play_out(table) for wire in wires))
        await level(wires, table)
        assert includes(wires[0].view(table), wires[1].view(table))
        record = await checked_record(server, table)
        assert includes(record, (await old.get(f"/v1/tables/{table}/record")).json())
        assert not [frame for wire in wires for frame in wire.frames if frame["type"] == "error"]
        return record

    async with launch("--redis-url", redis.url, command=release.blackbeard) as old:
        # Each takes the other's token.
        wires = [
            await connect(node, token=(await connect(other)).token, deltas=True)
            for node, other in ((server, old), (old, server), (server, server))
        ]
        table = await seat_people(wires, rounds=1)
        (saved := tmp_path / "record.json").write_text(
            json.dumps(await play_to_the_end(wires, table))
        )
        await output_of(*release.blackbeard, "verify", saved)

        (rematch,) = {await wire.ok("rematch", table=table) for wire in reversed(wires)}
        await level(wires, rematch)
        await play_to_the_end(wires, rematch)

        (opened_by_it,) = {await wire.ok("quick_match") for wire in reversed(wires[:2])}
        for wire in wires[:2]:
            await wire.ok("leave_table", table=opened_by_it)
        (quick,) = {await wire.ok("quick_match", seats=3) for wire in wires}
        await level(wires, quick)
        await play_cards(wires, quick, 6)

        desk = await Desk.add(server)
        made = await desk.open(PAIR, options=FAST)
        users = [await sit(connect, node, made, seat) for seat, node in enumerate((server, old))]
        await play_to_the_end(users, made["table"])
        notices = await desk.notices_to_the_end(made["table"])
        assert [notice["type"] for notice in notices] == ["table_started", "table_ended"]

        async def lists_what_is_unended():
            return (await connect(server, token=wires[1].token)).welcome["tables"] == [quick]

        await eventually(lists_what_is_unended)

        grace = await connect(old, name="Grace")
        ended, waiting = await play_solo(grace), await grace.ok("create_table", seats=3)
        app = App(server, grace.token)
        assert [each["table"] for each in await app.tables(status="waiting")] == [waiting]
        assert (await server.get(f"/v1/players/{grace.id}")).json()["player"]["name"] == "Grace"
        await app.ok("DELETE", "/me")
        await eventually(lambda: "Grace" not in everything_in(redis))
        await checked_record(old, ended)
        assert '"level": "error"' not in old.stderr
