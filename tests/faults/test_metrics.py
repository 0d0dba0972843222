"""What the alerts read moves when the trouble is real."""

import asyncio

import httpx

from blackbeard_server.lobbies.posting import Failed, post
from blackbeard_server.lobbies.registry import Registry
from tests.harness.server import ServerProcess, eventually
from tests.lobbies.desk import Desk
from tests.players.app import play_solo


def reads(node, name, condition):
    async def check():
        return condition(await node.metric(name))

    return eventually(check)


async def test_readiness_follows_redis_with_nobody_connected(redis, tmp_path):
    async with ServerProcess(tmp_path, redis_url=redis.url) as node:
        assert await node.metric("blackbeard_ready") == 1
        redis.kill()
        await reads(node, "blackbeard_ready", lambda ready: ready == 0)
        await asyncio.to_thread(redis.start)
        await reads(node, "blackbeard_ready", lambda ready: ready == 1)


async def test_games_and_http_errors_are_counted(server, connect):
    names = (
        "blackbeard_games_started_total",
        'blackbeard_tables_ended_total{reason="finished"}',
        'blackbeard_http_errors_total{code="table_not_found"}',
    )
    before = [await server.metric(name) for name in names]

    await play_solo(await connect(server))
    await server.get("/v1/tables/NOSUCHONE2")

    assert [await server.metric(name) - 1 for name in names] == before


async def test_the_backlog_of_a_receiver_that_answers_410_grows_old(server):
    async def gone(reader, writer):
        await reader.readuntil(b"}")
        writer.write(b"HTTP/1.1 410 Gone\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(gone, "127.0.0.1", 0) as receiver:
        desk, registry = await Desk.add(server), Registry(server.parts.context.database)
        [(lobby, _)] = await registry.all()
        port = receiver.sockets[0].getsockname()[1]
        await registry.set_webhook(lobby.name, f"http://127.0.0.1:{port}/")
        await desk.cancelled_table()
        server.clock.advance(seconds=1900)

        await reads(server, "blackbeard_webhook_backlog_age_seconds", lambda age: age > 1800)
        assert await server.metric("blackbeard_webhook_backlog") == 1


async def test_a_receiver_that_goes_as_it_accepts_is_a_failed_post():
    def gone(request):
        raise AttributeError("'NoneType' object has no attribute 'getpeername'")

    async with httpx.AsyncClient(transport=httpx.MockTransport(gone)) as http:
        failure = await post(http, "http://127.0.0.1/", [], b'{"id": "n_1"}', 0)
    assert failure == Failed("AttributeError")
