"""The scenarios in which tables simply play."""

import asyncio
import secrets
from functools import partial

import httpx

from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.store.redis.database import Database
from tests.bench.contenders.base import SEATS, at_each
from tests.bench.contenders.blackbeard import CARDS_A_ROUND, BlackbeardTable
from tests.bench.window import Meter, measure, playing


async def steady(server, plan, tables, rate=None):
    """Seats the tables, and gives a function that measures one window of their play."""
    await _warm_up(server, plan)
    seated = await server.seat_tables(plan.sized(tables))
    await _spread_over_a_trick(seated)
    return partial(measure, server, seated, plan, tables / rate if rate else 0)


async def spectators(server, plan):
    [table] = await server.seat_tables(1)
    await table.add_spectators(plan.sized(1000))
    return partial(measure, server, [table], plan, interval=0.05)


async def memory(server, plan):
    """What the connections add to a server that has already played, with their tables' share."""
    await _play_a_trick(await server.seat_tables(10))
    before, stored = await server.resident_bytes(), _stored_bytes(server)
    meter = Meter(server)
    tables = await server.seat_tables(plan.sized(2500))
    await _play_a_trick(tables)
    after, connections = await server.resident_bytes(), SEATS * len(tables)
    return {
        "others_share": meter.shares()["others_share"],
        "before_mib": before / 2**20,
        "after_mib": after / 2**20,
        "each_kib": (after - before) / connections / 1024,
        "redis_kib": (_stored_bytes(server) - stored) / connections / 1024,
    }


class UsersTable(BlackbeardTable):
    """Of a lobby's users, who open it themselves."""

    rounds = 6

    async def greet(self):
        user = {"id": secrets.token_hex(8), "name": "Anne Bonny"}
        made = await self.server.lobby.post("/v1/tokens", json={"player": user})
        wire = await self.connect("/ws")
        wire.listen(partial(self.hear, wire))
        await self.ask(wire, "hello", protocol=1, deltas=True, token=made.json()["token"])


async def ended(server, plan):
    """What Redis keeps of a whole game until its retention runs out, with its indexes."""
    registry = Registry(database := Database(server.redis.url))
    _, key = await registry.add("inn")
    await registry.set_all_tables("inn", True)
    await database.close()
    address, headers = f"http://127.0.0.1:{server.ports[0]}", {"Authorization": f"Bearer {key}"}
    async with httpx.AsyncClient(base_url=address, headers=headers) as server.lobby:
        tables = await server.seat_tables(plan.sized(200), UsersTable)
        await at_each(tables, lambda table: _play(table, CARDS_A_ROUND * table.rounds))
        feed = partial(server.lobby.get, "/v1/feed", params={"limit": 1000})
        while (await feed()).text.count('"table_ended"') < len(tables):
            await asyncio.sleep(0.1)

    def kib(*patterns):
        keys = [key for pattern in patterns for key in server.redis.call("KEYS", pattern)]
        sizes = (server.redis.call("MEMORY", "USAGE", key, "SAMPLES", 0) or 0 for key in keys)
        return sum(sizes) / len(tables) / 1024

    return {"kib": kib("*:table:*", "*:list:*", "*:wakes"), "notices_kib": kib("*:feed:*")}


def _stored_bytes(server):
    return server.redis.call("INFO", "memory")["used_memory"] if server.redis else 0


async def _warm_up(server, plan):
    """A light load alone would leave Node's compiler at work during the measurement."""
    async with playing(await server.seat_tables(20)):
        await asyncio.sleep(plan.warm_up)
    server.close_tables()


async def _play_a_trick(tables):
    await at_each(tables, lambda table: _play(table, SEATS))


async def _spread_over_a_trick(tables):
    """Or every table would take its trick in the same second."""
    await at_each(enumerate(tables), lambda pair: _play(pair[1], pair[0] % SEATS))


async def _play(table, cards):
    for _ in range(cards):
        await table.move()
