"""The guide's lobby, run as its reader would: with the embedded store and the real commands."""

import asyncio
import json
import os
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx

from blackbeard_server.lobbies.registry import Registry
from tests.harness.launch import BLACKBEARD, launch
from tests.harness.redis import free_port
from tests.harness.server import eventually
from tests.lobbies.desk import Desk

EXAMPLE = Path(__file__).parents[2] / "clients/python/examples/lobby.py"


async def blackbeard(*words):
    process = await asyncio.create_subprocess_exec(*BLACKBEARD, *map(str, words), stdout=PIPE)
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()


@asynccontextmanager
async def example(server, secrets, port):
    variables = {"LOBBY_KEY": secrets["key"], "WEBHOOK_SECRET": secrets["webhook_secret"]}
    process = await asyncio.create_subprocess_exec(
        sys.executable, EXAMPLE, server.http, str(port), env=os.environ | variables, stdout=DEVNULL
    )

    async def is_up():
        assert process.returncode is None
        with suppress(httpx.TransportError):
            return await http.get("/leaderboard")

    try:
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=30) as http:
            await eventually(is_up, seconds=90)
            yield http
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def test_the_example_pairs_two_users_and_keeps_their_result(tmp_path, connect):
    port, store = free_port(), ("--data-dir", tmp_path / "data")

    async def play(name):
        link = (await lobby.get("/play", params={"name": name})).headers["location"]
        seat = dict(parse_qsl(urlsplit(link).fragment))
        wire = await connect(server, token=seat["token"])
        await wire.ok("join_table", table=seat["table"])
        view = await wire.play_out(seat["table"])
        return name, int(view["result"]["final_places"][wire.you(seat["table"])["seat"]] == 1)

    async def leaderboard():
        return (await lobby.get("/leaderboard")).json()

    async with launch(*store) as server:
        webhook = ("--webhook", f"http://127.0.0.1:{port}/webhook")
        secrets = json.loads(await blackbeard("lobby", "add", "tavern", "--json", *webhook, *store))
        async with example(server, secrets, port) as lobby:
            wins = dict(await asyncio.gather(play("Anne"), play("Mary")))
            assert await eventually(leaderboard) == wins
            assert (await lobby.post("/webhook", json={"type": "table_ended"})).status_code == 401
        async with example(server, secrets, port) as lobby:
            assert await leaderboard() == wins, "it catches up from the feed"

            async def replays():
                return (await lobby.get("/games", params={"name": "Anne"})).json()["replays"]

            async def forgotten():
                return await leaderboard() == {}

            [replay] = await eventually(replays)
            assert set((await lobby.get("/season")).json()) == {"Anne", "Mary"}
            desk = Desk(server, secrets["key"])
            await desk.ok("POST", f"/v1/tables/{replay.rpartition('=')[2]}/void")
            await eventually(forgotten)
            assert (await lobby.get("/season")).json() == {}


async def test_the_example_pairs_no_closed_tab_and_no_user_with_themself(server):
    desk = await Desk.add(server)

    async with example(
        server, {"key": desk.key, "webhook_secret": desk.secret}, free_port()
    ) as web:

        def open_tab(name):
            return asyncio.create_task(web.get("/play", params={"name": name}))

        async def waiting_tab(name):
            """Of two tabs with one name, the older is told so. The other is surely waiting."""
            tabs = open_tab(name), open_tab(f" {name}")
            [older], [newer] = await asyncio.wait(tabs, return_when=asyncio.FIRST_COMPLETED)
            assert older.result().status_code == 409
            return newer

        closed = await waiting_tab("Jack")
        closed.cancel()
        await asyncio.wait([closed])
        forged = {"webhook-id": "n", "webhook-timestamp": str(int(time.time()))}
        answer = await web.post("/webhook", json={}, headers=forged | {"webhook-signature": "x"})
        assert answer.status_code == 401
        answers = await asyncio.gather(await waiting_tab("Anne"), open_tab("Mary"))

        assert [answer.status_code for answer in answers] == [307, 307]
        [table] = (await desk.ok("GET", "/v1/tables"))["tables"]
        assert [seat["player"]["name"] for seat in table["view"]["seats"][:2]] == ["Anne", "Mary"]
        assert table["return_url"] == f"{web.base_url}/leaderboard"

        await Registry(server.parts.context.database).remove("tavern")
        answers = await asyncio.gather(await waiting_tab("Anne"), open_tab("Mary"))
        assert [answer.status_code for answer in answers] == [503, 503]
