"""What tournaments cost a node: starting one, its standings, a finished deal and a card.

Run `python -m tests.bench.tournaments [SCALE]`. At the scale of 1, a live one has 1,000 entrants
and the large field 100,000. It starts its own node and Redis on loopback.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
from msgspec.structs import replace

from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tournaments.tournaments import TournamentStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.tournaments import sheets
from blackbeard_server.tournaments.shelf import Shelf
from blackbeard_server.tournaments.stages import solo_sheet
from blackbeard_server.tournaments.state import Entry
from tests.bench.listing import PlainNode
from tests.bench.machine import cpu_seconds
from tests.bench.seating import in_turn
from tests.harness.redis import RedisServer
from tests.harness.wire import Wire

WINDOWS = 3
SAMPLES = 200


class Bench:
    def __init__(self, node, http, key, database):
        self.node, self.http, self.key, self.clock = node, http, key, Clock()
        self.shelf = Shelf(TournamentStore(database), None, self.clock)

    async def ask(self, method, path, token=None, **options):
        headers = {"Authorization": f"Bearer {token or self.key}"}
        answer = await self.http.request(method, f"/v1{path}", headers=headers, **options)
        return answer.raise_for_status().json()

    async def make(self, format, **options):
        body = {"format": format, "options": options}
        return (await self.ask("POST", "/tournaments", json=body))["tournament"]

    async def member(self, number, **hello):
        issued = await self.ask("POST", "/tokens", json={"player": {"id": number, "name": "Anne"}})
        return await (await Wire.open(self.node.url)).hello(token=issued["token"], **hello)

    async def beside(self, work):
        """How long the work takes, in seconds, and a bystander's slowest card meanwhile, in ms."""
        command = sys.executable, "-m", "tests.bench.bystander", self.node.url
        bystander = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        await bystander.stdout.readline()
        began = perf_counter()
        await work
        took = perf_counter() - began
        return took, float((await bystander.communicate(b"\n"))[0])

    async def start(self, entrants):
        """Until each entrant, who is connected, has heard of their table and joined it."""
        id = await self.make("live")

        async def enter(number):
            wire = await self.member(number, inbox=True, deltas=True)
            await self.ask("PUT", f"/tournaments/{id}/entry", wire.token)
            return wire

        async def sit(wire):
            news = await wire.until(lambda: wire.frames[-1]["type"] == "inbox" and wire.frames[-1])
            await wire.ok("join_table", table=news["table"])

        async def start():
            await asyncio.gather(self.ask("POST", f"/tournaments/{id}/start"), *map(sit, wires))

        wires = await in_turn(map(enter, range(entrants)), 8)
        figures = await self.beside(start())
        await self.ask("DELETE", f"/tournaments/{id}")
        await asyncio.gather(*(wire.close() for wire in wires))
        return figures

    async def field(self, entrants):
        """A solo of three deals, with made-up results written straight to the store."""
        id, chance, me = await self.make("solo", rounds=3), Random(1), await self.member("me")
        players = [me.id, *(f"g_{number:020x}" for number in range(entrants - 1))]
        tournament, seated = (await self.shelf.current(id)).tournament, []
        for player in players:
            taken = [chance.randint(0, 25) for _ in range(3)]
            played = {"scores": tuple((n, 25 - n, 0, 0) for n in taken), "forfeits": ((),) * 3}
            seated.append(replace(solo_sheet(tournament, player), **played))
        for start in range(0, entrants, 1000):
            book, some = await self.shelf.current(id), slice(start, start + 1000)
            entries = [Entry(player, 0) for player in players[some]]
            assert await self.shelf.commit(book, book.tournament, entries, seated[some])
        await self.shelf.store.hold(id, self.clock.now() + 60_000)
        return id, me.token, seated

    async def count(self, id, sheet):
        ended = sheets.encode(replace(sheet, ended=True))
        await self.shelf.store.report(
            id, self.clock.now(), sheet.table, ended, awaits=False, late=False
        )

    async def ranked(self, id):
        await self.shelf.store.hold(id, 0)  # Now, and not when it would next be due.
        while (head := await self.shelf.store.head(id)).ranked != head.changes:
            await asyncio.sleep(0.05)

    async def card_cpu(self, wires, in_tournament):
        """The node's CPU for a card, in µs, at tables of one person and three `normal` bots."""
        options = {"rounds": 3, "turn_seconds": 0, "bot_delay_ms": 0}
        id, tables = await self.make("solo", **options), []
        for wire in wires:
            if in_tournament:
                entered = await self.ask("PUT", f"/tournaments/{id}/entry", wire.token)
                tables.append(await wire.ok("join_table", table=entered["you"]["table"]))
            else:
                tables.append(
                    await wire.ok("create_table", seats=4, bots=["normal"] * 3, options=options)
                )
        for wire, table in zip(wires, tables, strict=True):
            await wire.my_turn(table)
        cards = sum(180 - w.view(t)["turn"]["number"] for w, t in zip(wires, tables, strict=True))
        before = cpu_seconds(self.node.process.pid)
        await asyncio.gather(*map(Wire.play_out, wires, tables))
        spent = cpu_seconds(self.node.process.pid) - before
        for wire, table in zip(wires, tables, strict=True):
            await wire.ok("unwatch", table=table)
            wire.frames.clear(), wire.texts.clear()
        return spent * 1e6 / cards


async def medians_ms(*works):
    """Each takes a sample's number. They take turns, so that they share any noise."""
    times = [[] for _ in works]
    for sample in range(SAMPLES):
        for own, work in zip(times, works, strict=True):
            began = perf_counter()
            await work(sample)
            own.append(perf_counter() - began)
    return [median(own) * 1000 for own in times]


async def measure(bench, scale):
    """Gives each row, and whether it met its target."""
    seconds, slowest = await bench.start(entrants := int(1000 * scale))
    yield f"start a live one of {entrants:,}: all seated | {seconds:.1f} s", seconds <= 10
    yield f"a bystander's slowest card meanwhile | {slowest:.0f} ms", slowest <= 250

    wires, spent = (
        [await bench.member(f"p{n}", deltas=True) for n in range(max(int(40 * scale), 2))],
        ([], []),
    )
    for _ in range(WINDOWS):
        for in_tournament in False, True:
            spent[in_tournament].append(await bench.card_cpu(wires, in_tournament))
    plain, sealed = map(median, spent)
    yield (
        f"CPU for a card: ordinary, tournament | {plain:.0f}, {sealed:.0f} µs",
        sealed <= 1.1 * plain,
    )

    sizes = max(int(1000 * scale), SAMPLES), max(int(100_000 * scale), SAMPLES)
    fields, against = [await bench.field(size) for size in sizes], "{:,}, {:,}".format(*sizes)
    small, large = await medians_ms(
        *(lambda n, id=id, seated=seated: bench.count(id, seated[n]) for id, _, seated in fields)
    )
    yield f"count a finished deal: {against} | {small:.2f}, {large:.2f} ms", large <= 1.25 * small
    await bench.ranked(fields[0][0])
    seconds, slowest = await bench.beside(bench.ranked(fields[1][0]))
    yield f"rank {sizes[1]:,} afresh | {seconds:.1f} s", seconds <= 10
    yield f"a bystander's slowest card meanwhile | {slowest:.0f} ms", slowest <= 250
    for name, query in ("a page of standings", ""), ("`around=me`", "?around=me"):
        small, large = await medians_ms(
            *(
                lambda _, path=f"/tournaments/{id}/standings{query}", token=token: bench.ask(
                    "GET", path, token
                )
                for id, token, _ in fields
            )
        )
        yield f"{name}: {against} | {small:.1f}, {large:.1f} ms", large <= 2 * small


async def main(scale):
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        async with (
            PlainNode(Path(folder), redis_url=redis.url, http_requests_per_second=9999) as node,
            httpx.AsyncClient(base_url=node.http, trust_env=False, timeout=60) as http,
        ):
            database, met = Database(redis.url), True
            _, key = await Registry(database).add("club")
            print("| measure | figure | target |\n| --- | --- | --- |")
            async for row, good in measure(Bench(node, http, key, database), scale):
                print(f"| {row} | {'met' if good else 'missed'} |", flush=True)
                met &= good
            await database.close()
    return met


if __name__ == "__main__":
    if not asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 1)):
        sys.exit("A target was missed.")
