"""What a poll of the public list costs a node.

Run `python -m tests.bench.listing [SECONDS]`. It starts its own node and Redis on loopback.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import psutil

from tests.harness.redis import RedisServer
from tests.harness.server import ServerProcess
from tests.harness.wire import Wire

MOST_MS = 1
TABLES = 100
POLLS_A_SECOND = 100
QUERIES = ("status=waiting&order=newest", "status=playing&order=newest", "")


class PlainNode(ServerProcess):
    """Without the check of every frame that tests add."""

    command = (sys.executable, "-m", "blackbeard_server", "serve")


async def cpu_ms(node, seconds, work):
    process, count, began = psutil.Process(node.process.pid), 0, perf_counter()
    before = sum(process.cpu_times()[:2])
    while (count := count + 1) < seconds * POLLS_A_SECOND:
        await work()
        await asyncio.sleep(began + count / POLLS_A_SECOND - perf_counter())
    return (sum(process.cpu_times()[:2]) - before) * 1000 / count


async def main(seconds):
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        limits = dict.fromkeys(
            ("tables_per_player", "watches_per_connection", "request_burst"), 999
        )
        async with (
            PlainNode(Path(folder), redis_url=redis.url, **limits) as node,
            httpx.AsyncClient(base_url=node.http, trust_env=False) as http,
        ):
            host = await (await Wire.open(node.url)).hello()
            options = {"public": True, "turn_seconds": 0}
            for bots in [[], ["easy"] * 3] * (TABLES // 2):
                await host.ok("create_table", seats=4, bots=bots, options=options)
            await asyncio.sleep(3)  # Until the bots have played up to the host's turn.
            idle = await cpu_ms(node, seconds, lambda: asyncio.sleep(0))
            print("| query | CPU for a poll, ms |\n| --- | --- |")
            costs = []
            for query in QUERIES:

                async def poll(query=query):
                    assert len((await http.get(f"/v1/tables?{query}")).json()["tables"]) == 50

                costs.append(await cpu_ms(node, seconds, poll) - idle)
                print(f"| `{query}` | {costs[-1]:.2f} |", flush=True)
            await host.close()
    return max(costs) < MOST_MS


if __name__ == "__main__":
    if not asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 10)):
        sys.exit(f"A poll cost over {MOST_MS} ms.")
