"""Deploying at noon: real processes, and real signals."""

import asyncio
import json
import signal

from blackbeard_client import Client
from tests.faults.cable import Cable
from tests.faults.moves import FEW_SECONDS, move_to, seat_of, three_people, turn
from tests.harness.raw import raw_peer
from tests.harness.server import ServerProcess, eventually

DRAIN_SECONDS = 2


async def exit_code(node):
    return await asyncio.wait_for(node.process.wait(), DRAIN_SECONDS + FEW_SECONDS)


async def test_sigterm_answers_the_request_under_way_and_closes_with_1012(
    stack, east, redis, connect, tmp_path
):
    cable = await stack.enter_async_context(Cable(redis.port))
    url = f"redis://127.0.0.1:{cable.port}"
    node = await stack.enter_async_context(ServerProcess(tmp_path, redis_url=url))
    (anne, mary, _), table = await three_people(connect, east)
    anne = await move_to(connect, anne, node, table)
    idle, silent = await connect(node), await connect(node, hello=False)

    async with cable.holding("card_played") as caught:
        play = asyncio.create_task(anne.request("play", **await anne.my_turn(table)))
        await caught
        node.process.send_signal(signal.SIGTERM)
        assert (await idle.close_code(), await silent.close_code()) == (1012, 1012)
        assert await (await connect(node, hello=False)).close_code() == 1012

    assert (await play).get("code") in (None, "unavailable")
    assert await anne.close_code() == 1012
    assert await exit_code(node) == 0
    await mary.until(lambda: not seat_of(anne, table, mary)["connected"], 1)
    assert turn(mary, table) == 1
    assert redis.call("ZRANGE", "blackbeard:{0}:nodes", 0, -1) == [east.parts.context.node]


async def test_sigterm_keeps_its_deadline_with_redis_frozen_and_a_client_that_never_answers(
    stack, redis, connect, tmp_path
):
    node = ServerProcess(tmp_path, redis_url=redis.url, drain_seconds=DRAIN_SECONDS)
    await stack.enter_async_context(node)
    (anne, mary, _), _ = await three_people(connect, node)
    mary.socket.transport.pause_reading()
    redis.freeze()

    node.process.send_signal(signal.SIGTERM)

    assert await anne.close_code() == 1012
    assert await exit_code(node) == 0
    assert "Traceback" not in node.log.read_text()
    mary.socket.transport.resume_reading()
    assert await mary.close_code() == 1012


async def test_an_http_request_that_outlasts_its_node_is_told_to_try_again(stack, redis, tmp_path):
    node = await stack.enter_async_context(ServerProcess(tmp_path, redis_url=redis.url))
    headers = b"Host: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
    request = b"POST /v1/recover HTTP/1.1\r\n" + headers
    peer = await stack.enter_async_context(raw_peer(node, request))
    assert (await peer.response())[0] == 100

    node.process.send_signal(signal.SIGTERM)

    status, _, body = await peer.response()
    assert status == 503
    assert json.loads(body)["code"] == "unavailable"
    assert await exit_code(node) == 0
    assert '"level": "error"' not in node.log.read_text()


async def test_a_rolling_restart_is_invisible_to_users_of_the_library(stack, redis, tmp_path):
    nodes = [ServerProcess(tmp_path, redis_url=redis.url) for _ in range(2)]
    await asyncio.gather(*map(stack.enter_async_context, nodes))
    balancer = await stack.enter_async_context(Cable(nodes[0].port))
    links, rolled = [], asyncio.Event()
    clients = [
        await stack.enter_async_context(Client(balancer.http, on_connection=links.append))
        for _ in range(3)
    ]
    tables = [await clients[0].create_table(3, rounds=2, turn_seconds=600)]
    tables += [await client.join_table(tables[0].id) for client in clients[1:]]

    async def bot(view, you):
        if view.round == 2 and view.tricks:
            await rolled.wait()  # The game must outlast the restarts, however slow they are.
        await asyncio.sleep(0.02)
        return you.legal[0]

    async def roll():
        for old, other in (nodes, nodes[::-1]):
            await eventually(lambda: all(client.connected for client in clients))
            balancer.target = other.port
            await old.stop()
            if old is nodes[0]:
                await old.start()
        rolled.set()

    *results, _ = await asyncio.gather(*(table.play_with(bot) for table in tables), roll())

    assert {result.reason for result in results} == {"finished"}
    assert links.count(False) >= 2 * len(clients)
    record = await clients[0].record(tables[0].id)
    assert [play.by for each in record.rounds for play in each.plays] == ["player"] * 120
    lines = [line for node in nodes for line in node.log.read_text().splitlines()]
    assert "error" not in {json.loads(line)["level"] for line in lines if line.startswith("{")}
