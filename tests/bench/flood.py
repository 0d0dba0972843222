"""What one connection that sends without pause costs a bystander on the same node.

Run `python -m tests.bench.flood [SECONDS]`. Each stream gets a fresh node on loopback.
"""

import asyncio
import socket
import sys
import threading
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from tests.harness.raw import FLOODS, HEALTH, frame, handshake
from tests.harness.redis import RedisServer
from tests.harness.server import ServerProcess
from tests.harness.wire import Wire

MOST_SECONDS, MOST_MIB = 0.25, 20
PAUSE_SECONDS = 0.01


def deflated(message):
    packer = zlib.compressobj(wbits=-12)
    packed = frame("TEXT", (packer.compress(message) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4])
    return bytes([packed[0] | 0x40]) + packed[1:]


HELLO = frame("TEXT", b'{"type":"hello","protocol":1}')
PLAY = b'{"type":"play","table":"K7QF2M9XTB","turn":0,"card":"B2"}'.ljust(16_000)
BAD_REQUEST = b'{"type":"create_table","seats":3,"bots":[' + b"0," * 8000 + b"0]}"
BAD_POST = b'POST /v1/recover HTTP/1.1\r\nContent-Length: 30008\r\n\r\n{"a":"%s"}' % (b"a" * 30_000)
STREAMS = {name: (first, repeated) for name, (first, repeated, _) in FLOODS.items()} | {
    "pipelined requests": (b"", HEALTH),
    "pipelined requests for a large file": (b"", b"GET /v1/schema.json HTTP/1.1\r\n\r\n"),
    "requests with 6,000 headers": (
        b"",
        b"GET /healthz HTTP/1.1\r\n" + b"a: b\r\n" * 6000 + b"\r\n",
    ),
    "hellos": (handshake(), HELLO),
    "plays at a table that does not exist": (handshake() + HELLO, frame("TEXT", PLAY)),
    "large invalid bodies": (b"", BAD_POST),
    "large invalid messages": (handshake(), frame("TEXT", BAD_REQUEST)),
    "the same, compressed": (
        handshake(headers="Sec-WebSocket-Extensions: permessage-deflate\r\n"),
        deflated(BAD_REQUEST),
    ),
}


def flood(port, first, repeated, stop):
    """Never reads, and connects again whenever it is cut."""
    block = memoryview(repeated * (2**20 // len(repeated)))
    while not stop.is_set():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 0.2) as peer:
            peer.sendall(first)
            sent = 0
            while not stop.is_set():
                with suppress(TimeoutError):
                    sent = (sent + peer.send(block[sent:])) % len(block)


async def measure(node, first, repeated, seconds):
    """The bystander's longest wait, and the most that the node grew by."""
    bystander = await (await Wire.open(node.url)).hello()
    process = psutil.Process(node.process.pid)
    before, stop = process.memory_info().rss, threading.Event()
    flooding = asyncio.create_task(asyncio.to_thread(flood, node.port, first, repeated, stop))
    wait, growth, end = 0, 0, perf_counter() + seconds
    try:
        while (asked := perf_counter()) < end:
            assert (await bystander.request("ping"))["type"] == "pong"
            wait = max(wait, perf_counter() - asked)
            growth = max(growth, process.memory_info().rss - before)
            await asyncio.sleep(PAUSE_SECONDS)
    finally:
        stop.set()
        await flooding
    await bystander.close()
    return wait, growth / 2**20


async def main(seconds):
    print("| stream | longest wait, ms | growth, MiB |\n| --- | --- | --- |")
    met = True
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        settings = {"redis_url": redis.url, "compression": True, "requests_per_second": 100}
        for name, (first, repeated) in STREAMS.items():
            async with ServerProcess(Path(folder), **settings) as node:
                wait, growth = await measure(node, first, repeated, seconds)
            print(f"| {name} | {wait * 1000:.0f} | {growth:.1f} |", flush=True)
            met &= wait < MOST_SECONDS and growth < MOST_MIB
    return met


if __name__ == "__main__":
    if not asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 6)):
        sys.exit(f"A stream cost over {MOST_SECONDS} s or {MOST_MIB} MiB.")
