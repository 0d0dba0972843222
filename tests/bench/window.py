"""Keeps tables playing, and measures a stretch of their play."""

import asyncio
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from blackbeard_server.support.failure import Failure
from tests.bench import machine
from tests.bench.wire import Wire

_SETTLING_SECONDS = 0.3


@dataclass(frozen=True)
class Plan:
    """What the command line may change about one run."""

    seconds: float
    warm_up: float
    scale: float
    profile: Path | None

    def sized(self, count):
        return max(1, round(count * self.scale))


@asynccontextmanager
async def playing(tables, interval=0):
    """Plays flat out, or a card each `interval`. Gives the list that latencies are added to."""
    latencies, between_cards, going = [], set(), True

    async def play(table):
        due, task = time.perf_counter() + random.uniform(0, interval), asyncio.current_task()
        while going:
            await table.prepare()
            if interval and going:
                between_cards.add(task)
                await asyncio.sleep(due - time.perf_counter())
                between_cards.remove(task)
                due += interval
            sent = time.perf_counter()
            await table.move()
            latencies.append(time.perf_counter() - sent)

    async with asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(play(table))
        yield latencies
        # A card under way is seen through, so that the tables can play again later.
        going = False
        for task in between_cards:
            task.cancel()


class Meter:
    """Who has used the two cores since it was made."""

    def __init__(self, server):
        self._server = server
        self._start = self._read()

    def shares(self):
        """The seconds gone by, and the part of one core that each party has used."""
        seconds, *used = (now - then for now, then in zip(self._read(), self._start, strict=True))
        server, redis, load, everyone = (cpu / seconds for cpu in used)
        others = max(0, everyone - server - redis - load)
        return {
            "seconds": seconds,
            "server_share": server,
            "redis_share": redis,
            "load_share": load,
            "others_share": others,
        }

    def _read(self):
        return (
            time.perf_counter(),
            self._server.cpu_seconds(),
            self._server.redis_cpu_seconds(),
            time.process_time(),
            machine.busy_seconds(),
        )


async def measure(server, tables, plan, interval=0):
    async with playing(tables, interval) as latencies:
        await asyncio.sleep(_SETTLING_SECONDS)
        with profiling(server, plan):
            meter, received = Meter(server), Wire.bytes_received
            latencies.clear()
            await asyncio.sleep(plan.seconds)
            measured, received = sorted(latencies), Wire.bytes_received - received
            figures = meter.shares()
    if not measured:
        raise Failure("No card was played in the time.")
    rate = len(measured) / figures["seconds"]
    return figures | {
        "rate": rate,
        "per_cpu_second": rate / figures["server_share"],
        "server_us": figures["server_share"] / rate * 1e6,
        "redis_us": figures["redis_share"] / rate * 1e6,
        "load_us": figures["load_share"] / rate * 1e6,
        "bytes": received / len(measured),
        "p50_ms": measured[len(measured) // 2] * 1000,
        "p99_ms": measured[len(measured) * 99 // 100] * 1000,
    }


@contextmanager
def profiling(server, plan):
    """Samples the first of the server's processes with py-spy, if the plan asks for that."""
    if plan.profile is None:
        yield
        return
    program = shutil.which("py-spy", path=Path(sys.executable).parent) or shutil.which("py-spy")
    if program is None:
        raise Failure("--profile needs py-spy: uv pip install py-spy")
    style = "flamegraph" if plan.profile.suffix == ".svg" else "raw"
    options = ["--pid", str(server.programs[0].pid), "--rate", "100", "--nonblocking"]
    spy = subprocess.Popen(
        [program, "record", *options, "--format", style, "--output", plan.profile],
        stdout=sys.stderr,
    )
    try:
        yield
    finally:
        spy.send_signal(signal.SIGINT)
        spy.wait()
