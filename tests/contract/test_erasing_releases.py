"""Erasure of what a real release stored, and beside a live node of the one before."""

import json

import pytest

from blackbeard_server.players.erasure import Eraser
from tests.contract.test_releases import output_of
from tests.harness.launch import launch
from tests.harness.releases import RELEASES, Release
from tests.harness.server import eventually
from tests.lobbies.desk import BOT, Desk, sit
from tests.players.app import App, everything_in

GRACE = {"id": "outside-17", "name": "Grace O'Malley"}


def is_gone(redis):
    stored = everything_in(redis)
    return "Malley" not in stored and "outside-17" not in stored


async def play_for_lobby(desk, connect, **more):
    made = await desk.open([{"player": GRACE | more}, BOT, BOT])
    wire = await sit(connect, desk.node, made, 0)
    await wire.play_out(made["table"])

    async def is_told_of_the_end():
        notices = await desk.notices(made["table"])
        return any(each["type"] == "table_ended" and "Malley" in str(each) for each in notices)

    await eventually(is_told_of_the_end)
    await wire.close()
    return wire, made["table"]


@pytest.mark.parametrize("commit", RELEASES)
async def test_what_a_release_stored_is_erased_whole(redis, start_node, connect, tmp_path, commit):
    release, store = Release.unpack(commit, tmp_path), ("--redis-url", redis.url)
    async with launch(*store, command=release.blackbeard) as old:
        added = await output_of(*release.blackbeard, "lobby", "add", "inn", "--json", *store)
        grace, _ = await play_for_lobby(Desk(old, json.loads(added)["key"]), connect)
        old.process.terminate()
        await old.exit_status()

    await App(await start_node(), grace.token).ok("DELETE", "/me")

    await eventually(lambda: is_gone(redis))


async def test_an_erasure_that_an_older_node_does_alone_is_made_whole(
    redis, start_node, connect, tmp_path, monkeypatch
):
    async def leave_to_others(_):
        pass

    monkeypatch.setattr(Eraser, "complete_due", leave_to_others)
    release = Release.unpack(RELEASES[-1], tmp_path)
    async with launch("--redis-url", redis.url, command=release.blackbeard) as old:
        desk = await Desk.add(await start_node())
        _, table = await play_for_lobby(desk, connect, avatar=7)

        await desk.at(old).ok("POST", "/v1/users/erase", json={"id": GRACE["id"]})

        await eventually(lambda: is_gone(redis))
        snapshot = (await desk.node.get(f"/v1/tables/{table}")).json()
        notices = await desk.notices(table)
        for seats in snapshot["view"]["seats"], *(notice["seats"] for notice in notices):
            assert seats[0]["player"]["avatar"] is None
