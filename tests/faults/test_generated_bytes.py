"""Damaged and oddly cut streams of bytes, sent to a real node's port. Seeded."""

import asyncio
import logging
from random import Random

import pytest
from structlog.testing import capture_logs

from tests.harness.raw import CHUNKED, HEALTH, frame, handshake, raw_peer
from tests.harness.server import eventually

STREAMS = 300
DEFLATE = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
REQUESTS = [
    HEALTH,
    b"POST /v1/tables HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n{}",
    CHUNKED + b"1;a=b\r\n{\r\n1\r\n}\r\n0\r\nA: b\r\n\r\n",
    b"POST / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 1\r\n\r\n1",
    b"HEAD /static/js/src/index.js HTTP/1.1\r\nRange: bytes=0-9\r\n\r\n",
    b"GET /v1/tables?limit=1&after=%41 HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n",
]
HANDSHAKES = [
    handshake(),
    handshake("/ws?table=A", "Origin: http://a\r\nX-Forwarded-For: [::1]:80\r\n"),
    handshake(headers=f"{DEFLATE}Sec-WebSocket-Protocol: json, chat\r\n"),
]
FRAMES = [
    frame("TEXT", b'{"type": "hello", "protocol": 1}'),
    frame("TEXT", '{"type": "ping", "id": "é"}'.encode().ljust(200)),
    frame("BINARY", b'{"type": "ping"}'),
    frame("TEXT", b'{"type":', False) + frame("PING", b"a") + frame("CONT", b'"ping"}'),
    frame("PONG"),
]
SPLINTERS = [b"\r\n", b"\n", b"\0", b"\xff", b"%", b" ", b":", b"\xc1\x80", b"9" * 30, b"a" * 5000]


def stream(random):
    """A valid conversation that ends itself, with the number of HTTP answers that it is due."""
    requests = random.choices(REQUESTS, k=random.randrange(4))
    frames = random.choices(FRAMES, k=random.randrange(8))
    parts = [*requests, random.choice(HANDSHAKES), *frames, frame("CLOSE", b"\x03\xe8")]
    return b"".join(parts), len(requests)


def damage(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data) - random.choice([0, len(data) // 2]))
        at = random.choice([at, len(data) - 1 - at])
        patch = random.choice([random.randbytes(1), b"", random.choice(SPLINTERS)])
        data[at : at + random.choice([0, 1, 1, 5])] = patch
    return bytes(data)


async def send_in_pieces(random, peer, data):
    while data and not peer.writer.is_closing():
        size = random.choice([1, 2, 7, 60, len(data)])
        peer.write(data[:size])
        data = data[size:]
        await asyncio.sleep(0)


@pytest.fixture
async def node(start_node, connect, caplog):
    """Afterwards it has logged no fault, kept no connection, and still serves a bystander."""
    node = await start_node(
        compression=True, trusted_proxies="127.0.0.1", allowed_origins="https://b.example"
    )
    bystander = await connect(node)
    with capture_logs() as lines:
        yield node
        await eventually(lambda: len(node.parts.gateway._connections) == 1)
    assert (await bystander.request("ping"))["type"] == "pong"
    assert [line for line in lines if line["log_level"] == "error"] == []
    assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


async def test_where_a_stream_is_cut_changes_nothing(node):
    for seed in range(STREAMS // 5):
        data, answers = stream(random := Random(seed))
        async with raw_peer(node) as peer:
            await send_in_pieces(random, peer, data)
            heard = await peer.reader.read()
        assert heard.count(b"HTTP/1.1 ") - heard.count(b" 100 Continue") == answers + 1, seed
        assert b"HTTP/1.1 101 " in heard, seed
        assert heard.endswith(b"\x88\x02\x03\xe8"), seed


async def test_no_damage_to_a_stream_is_a_fault_of_the_node(node):
    async def converse(seed):
        random = Random(seed)
        async with raw_peer(node) as peer:
            await send_in_pieces(random, peer, damage(random, stream(random)[0]))
            # Damage may leave the node rightly waiting for more, so some hang up in mid-request.
            await asyncio.wait([closed := asyncio.create_task(peer.until_closed())], timeout=0.2)
            closed.cancel()

    for first in range(0, STREAMS, 20):
        await asyncio.gather(*map(converse, range(first, first + 20)))
