"""What a game costs a phone in bytes, and a node in CPU and memory, with deltas and compression.

Run `python -m tests.bench.data_use`. Each row gets a fresh node on loopback.
"""

import asyncio
import json
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.bench.report import markdown
from tests.harness.launch import launch
from tests.harness.redis import RedisServer

TABLES, SEATS, MOVES = 50, 4, 6 * 60
ROWS = {
    "nothing": (False, False),
    "deltas": (True, False),
    "compression": (False, True),
    "both": (True, True),
}


class Phone(ClientConnection):
    received = messages = 0

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)

    async def ask(self, type, **fields):
        await self.send(json.dumps({"type": type, "id": self.messages, **fields}))

    async def hear(self):
        self.messages += 1
        message = json.loads(await self.recv())
        assert message["type"] != "error", message
        return message

    async def play_out(self):
        view, played = {}, None
        while not view.get("result"):
            if (message := await self.hear())["type"] == "update":
                view |= message["view"]
                if (legal := message["you"]["legal"]) and view["turn"]["number"] != played:
                    played = view["turn"]["number"]
                    await self.ask("play", table=message["table"], turn=played, card=legal[0])


async def play_game(url, deltas):
    """Gives its connections, still open."""
    phones = [await connect(url, proxy=None, create_connection=Phone) for _ in range(SEATS)]
    for phone in phones:
        await phone.ask("hello", protocol=1, deltas=deltas)
        await phone.hear()
    await phones[0].ask("create_table", seats=SEATS)
    table = (await phones[0].hear())["table"]
    for phone in phones[1:]:
        await phone.ask("join_table", table=table)
    await asyncio.gather(*(phone.play_out() for phone in phones))
    return phones


async def measure(redis_url, deltas, compression):
    async with launch(
        "--redis-url", redis_url, env={"BLACKBEARD_COMPRESSION": compression}
    ) as node:
        process = psutil.Process(node.process.pid)
        phones = await play_game(node.url, deltas)  # To warm the node up.
        cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        games = await asyncio.gather(*(play_game(node.url, deltas) for _ in range(TABLES)))
        cpu, memory = sum(process.cpu_times()[:2]) - cpu, process.memory_info().rss - memory
        phones += [phone for game in games for phone in game]
        await asyncio.gather(*(phone.close() for phone in phones))
    return [
        f"{mean(phone.received for phone in phones) / 1000:.0f}",
        f"{mean(phone.messages for phone in phones):.0f}",
        f"{cpu / (TABLES * MOVES) * 1e6:.0f}",
        f"{memory / (TABLES * SEATS) / 1024:.0f}",
    ]


async def main():
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        rows = [[name, *await measure(redis.url, *asked)] for name, asked in ROWS.items()]
    figures = ["KB a seat", "messages a seat", "node CPU a move, µs", "node memory a seat, KiB"]
    print(markdown(["with", *figures], rows))


if __name__ == "__main__":
    asyncio.run(main())
