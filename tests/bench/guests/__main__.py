"""What each request of a guest costs at worst: `python -m tests.bench.guests [SAMPLES] [WORD]`.

It starts a node and a Redis on loopback. With a word, it runs only the cases that have it in their
name, and `shares` only the loads.
It exits with 1 if a request has no case, or one guest's bots take over a quarter of a core.
"""

import asyncio
import itertools
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import structlog

from blackbeard_protocol.requests import ClientMessage
from blackbeard_server.support import work
from tests.bench.guests.cases import CASES
from tests.bench.guests.outside import Outside
from tests.bench.guests.stage import open_stage
from tests.bench.guests.world import ADMIN_TOKEN, LONGEST, SOLO, World

_UNLIMITED = {
    "requests_per_second": 100_000,
    "request_burst": 100_000,
    "connections_per_address": 10**7,
}
_NOT_FOR_GUESTS = {"GET /metrics"}
_SETTLE_SECONDS = 0.01
_MOST_OF_A_CORE = 0.25


async def open_to_guests(stage):
    paths = (await stage.ask("GET", "/v1/openapi.json")).json()["paths"]
    routes = {
        f"{method.upper()} {path}"
        for path, operations in paths.items()
        for method, operation in operations.items()
        if any(not way or "playerToken" in way for way in operation.get("security", [{}]))
    }
    messages = get_args(ClientMessage)
    return routes - _NOT_FOR_GUESTS | {model.model_fields["type"].default for model in messages}


async def measure(world, case, samples):
    """The mean CPU of a request in a run of them, its meter, and the bytes that it adds."""
    stage, count = world.stage, min(samples, case.samples or samples)
    first, *calls = [await case.prepare(world) for _ in range(1 + count)]
    await first()
    await asyncio.sleep(0.1)
    before, cpu = stage.bytes_kept(), stage.cpu_clock()
    stage.meters.clear()
    start = cpu()
    for call in calls:
        await call()
    await asyncio.sleep(_SETTLE_SECONDS)
    took, meter = cpu() - start, max(stage.meters, key=lambda meter: meter.price, default=None)
    return took / count, meter, (stage.bytes_kept() - before) / count


def row(case, cpu, meter, kept):
    def most(limit, share):
        return limit or f"{float(f'{share / meter.price:.2g}'):g} a second"

    known = case.player or (meter and meter.player_id)
    cells = (
        f"`{case.name}`",
        case.scene,
        f"{cpu:.{cpu < 10:d}f}",
        f"{meter.price:.{meter.price < 10:d}f}" if meter else "",
        f"{round(kept, -2):,.0f}" if kept >= 50 else "0",
        most(case.player, work.PLAYER_MS_A_SECOND) if known else "",
        most(case.address, work.ADDRESS_MS_A_SECOND),
    )
    return f"| {' | '.join(cells)} |"


async def requests(folder, samples, word):
    own = {"admin_token": ADMIN_TOKEN, "archive_url": f"sqlite:///{folder}/archive.sqlite"}
    async with (
        Outside() as outside,
        open_stage(folder, **_UNLIMITED | own | outside.settings) as stage,
    ):
        world = await World(stage, outside).build()
        print("| request | at | CPU, ms | price, ms | bytes kept | a player | an address |")
        print("| --- " * 7 + "|")
        # Reads come first, since the tables that the others leave go on changing the store.
        for case in sorted(CASES, key=lambda case: not case.name.startswith("GET")):
            if word in case.name:
                print(row(case, *await measure(world, case, samples)), flush=True)
        missing = await open_to_guests(stage) - {case.name for case in CASES}
    print(f"\nNot covered: {', '.join(sorted(missing)) or 'nothing'}.\n")
    return not missing


async def bots(folder, seconds, table):
    """The share of a core that one guest's 50 tables take, once their burst is spent."""
    async with open_stage(folder, request_burst=1000, sandbox=True) as stage:
        wire = await stage.guest(deltas=True)
        first = await wire.ok("create_table", **table)
        await wire.ok("autopilot", table=first, on=True)
        await wire.until(lambda: len(wire.events(first, "card_played")) > 12)  # It has compiled.
        for _ in range(49):
            await wire.ok("autopilot", table=await wire.ok("create_table", **table), on=True)
        await asyncio.sleep(3)
        return await share_of_a_core(stage, seconds)


async def flood(folder, seconds, path):
    """The share of a core that one address takes if it waits as told, once its burst is spent."""
    async with open_stage(folder) as stage:
        world = World(stage, None)
        await world.fill_public_lists()
        numbers, spent = itertools.count(), asyncio.Event()

        async def keep_asking():
            while True:
                url, headers = path.format(next(numbers)), {"X-Forwarded-For": "198.18.0.0"}
                if (answer := await stage.http.get(url, headers=headers)).status_code == 429:
                    spent.set()
                    await asyncio.sleep(answer.json()["retry_after_ms"] / 1000)

        with stage.parts.context.budgets.work.metering("198.18.0.0") as burst:
            burst.calls = 100_000
        askers = [asyncio.create_task(keep_asking()) for _ in range(4)]
        await spent.wait()
        share = await share_of_a_core(stage, seconds)
        for asker in askers:
            asker.cancel()
        return share


async def share_of_a_core(stage, seconds):
    cpu, began = stage.cpu_clock(), time.monotonic()
    start = cpu()
    await asyncio.sleep(seconds)
    return (cpu() - start) / 1000 / (time.monotonic() - began)


async def main(folder, samples, word):
    held, seconds = word == "shares" or await requests(folder, samples, word), min(samples, 6)
    if word in ("", "shares"):
        print("| load | share of a core |\n| --- | --- |")
        hard = SOLO | {"bots": ["hard"] * 5}
        lesson = hard | {"seed": "ab" * 32, "options": LONGEST | {"public": False}}
        normal = SOLO | {"bots": ["normal"] * 5}
        for name, table in ("`normal`", normal), ("`hard`", hard), ("lessons of `hard`", lesson):
            share = await bots(folder, seconds, table)
            print(f"| One guest's 50 tables on autopilot: {name} | {share:.2f} |", flush=True)
            held &= share <= _MOST_OF_A_CORE
        share = await flood(folder, seconds, "/v1/tables?limit=100&after={:013}-A")
        print(f"| One address asks for uncached public lists, as fast as it may | {share:.2f} |")
    return held


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("error"))
    samples, word = (*sys.argv[1:], *("8", "")[len(sys.argv) - 1 :])
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(main(Path(folder), int(samples), word)))
