"""`python -m tests.bench.failover`: what BLACKBEARD_REPLICAS costs a move, and saves in a failover.

See docs/operators/redis.md.
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from pathlib import Path

from tests.bench.report import markdown
from tests.faults.moves import insist, three_people
from tests.harness.server import ServerProcess
from tests.harness.topologies import Sentinel, is_primary
from tests.harness.wire import Wire, level, to_play

_MOVES = 300
_SECONDS_A_CARD = 0.05
_FAILOVER_SECONDS = 20


class Game:
    async def begin(self, node):
        async def connect(node):
            return await (await Wire.open(node.url)).hello()

        self.wires, self.table = await three_people(connect, node, rounds=12)
        self.acknowledged = []
        """Each move's turn, when it was sent, and when it got `ok`."""
        return self

    async def move(self):
        await asyncio.sleep(_SECONDS_A_CARD)
        await level(self.wires, self.table)
        mover = to_play(self.wires, self.table)
        move, sent_at = await mover.my_turn(self.table), time.monotonic()
        if (await insist(mover, "play", **move))["type"] == "ok":
            self.acknowledged.append((move["turn"], sent_at, time.monotonic()))

    async def play_on(self):
        while True:
            await self.move()


async def measure(folder):
    """Two nodes, one with each setting, take their moves in turn and meet the same failover."""
    with Sentinel(folder, durable=True) as store:
        async with (
            ServerProcess(folder, redis_url=store.url) as plain,
            ServerProcess(folder, redis_url=store.url, replicas=1) as waiting,
        ):
            games = [await Game().begin(node) for node in (plain, waiting)]
            for _, game in itertools.product(range(_MOVES), games):
                await game.move()
            took = [statistics.median(ok - at for _, at, ok in g.acknowledged) for g in games]

            playing, heir = [asyncio.create_task(game.play_on()) for game in games], store.replica
            await asyncio.to_thread(store.switch_over)
            await asyncio.sleep(_FAILOVER_SECONDS)
            assert is_primary(heir)
            for task in playing:
                assert task.cancel(), task.exception()

    rows = []
    for replicas, game in enumerate(games):
        turns, _, times = zip(*game.acknowledged[_MOVES - 1 :], strict=True)
        pause = max(later - earlier for earlier, later in itertools.pairwise(times))
        lost = len(turns) - len(set(turns))
        rows.append([str(replicas), f"{took[replicas] * 1000:.2f}", str(lost), f"{pause:.1f}"])
    return markdown(["replicas", "median move, ms", "moves lost", "longest pause, s"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(asyncio.run(measure(Path(folder))))
