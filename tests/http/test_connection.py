import asyncio
import gc
import json
import tracemalloc

import pytest

from blackbeard_server.http import connection
from tests.harness.raw import CHUNKED, FLOODS, HEALTH, frame, handshake, raw_peer
from tests.lobbies.desk import Desk

H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
BODY = b'{"player": {"id": "anne", "name": "Anne"}}'


@pytest.mark.parametrize("name", FLOODS)
async def test_a_flood_is_refused_with_its_reason(server, name):
    first, repeated, verdict = FLOODS[name]
    async with raw_peer(server, first + repeated * (400_000 // len(repeated))) as peer:
        assert await peer.verdict() == verdict
        await peer.until_closed()


@pytest.mark.parametrize(
    "framed",
    [
        b"Content-Length: %d\r\n\r\n%s" % (len(BODY), BODY),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY),
    ],
)
async def test_an_offer_of_http2_is_passed_over_and_the_body_is_read(server, framed):
    key = (await Desk.add(server)).key
    head = f"POST /v1/tokens HTTP/1.1\r\nAuthorization: Bearer {key}\r\n".encode()
    async with raw_peer(server, (head + H2C + framed) * 2) as peer:
        for _ in range(2):
            assert json.loads((await peer.response())[2])["player"]["name"] == "Anne"


async def test_pipelined_requests_are_answered_in_order_before_an_upgrade(server):
    post = b"POST /healthz HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}"
    async with raw_peer(server, (HEALTH + post) * 100 + handshake()) as peer:
        assert [(await peer.response())[0] for _ in range(201)] == [200, 405] * 100 + [101]


@pytest.mark.parametrize("sent", [b"\x16\x03\x01\x02\x00", b"CONNECT a:1 HTTP/1.1\r\n\r\n"])
async def test_what_is_not_a_request_gets_400_after_the_answers_that_are_due(server, sent):
    async with raw_peer(server, HEALTH + sent) as peer:
        assert (await peer.response())[0] == 200
        status, _, body = await peer.response()
        assert (status, json.loads(body)["code"]) == (400, "invalid_request")


@pytest.mark.parametrize("websocket", [False, True])
async def test_refused_requests_are_freed_without_the_collector(server, websocket):
    """It counts objects and not bytes, so large ones would pile up between its runs."""
    body = b'{"type": "ping", "padding": "%s"}' % (b"a" * 15_000)
    post = b"POST /v1/recover HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    async with raw_peer(server, handshake() if websocket else post) as peer:
        await peer.response()
        gc.disable()
        tracemalloc.start()
        try:
            for _ in range(40):
                peer.write(frame("TEXT", body) if websocket else post)
                *_, answer = await (peer.frame() if websocket else peer.response())
                assert b"There is no field" in answer
            kept, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
            gc.enable()
    assert kept < 30 * len(body)


async def test_a_peer_that_reads_no_answers_is_dropped(start_node):
    node = await start_node(silence_seconds=0.3)
    async with raw_peer(node) as peer:
        peer.writer.transport.pause_reading()
        with pytest.raises(ConnectionError):  # noqa: PT012
            while True:
                peer.write(b"GET /v1/schema.json HTTP/1.1\r\n\r\n" * 1000)
                await peer.writer.drain()
                await asyncio.sleep(0)


async def test_a_body_that_never_ends_is_dropped(start_node):
    async with raw_peer(await start_node(hello_seconds=0.2), CHUNKED + b"5\r\nab") as peer:
        await peer.until_closed()
        assert peer.reader.at_eof() or peer.reader.exception()


async def test_an_idle_connection_outlasts_a_load_balancers_minute(server):
    loop = asyncio.get_running_loop()
    async with raw_peer(server, HEALTH + b"\r\n") as peer:
        await peer.response()
        timers = [
            timer.when() - loop.time()
            for found in gc.get_objects()
            if type(found) is connection.HttpConnection and found.server[1] == server.port
            for timer in (found._deadline, found.timeout_keep_alive_task)
        ]
    assert len(timers) == 2
    assert min(timers) > 60


async def test_the_websockets_path_without_an_upgrade_points_at_the_proxy(server):
    response = await server.get("/ws?table=ABC")
    assert (response.status_code, response.headers["Upgrade"]) == (426, "websocket")
    assert "proxy" in response.json()["message"]
