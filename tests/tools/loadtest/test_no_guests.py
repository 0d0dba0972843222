import asyncio

import pytest

from blackbeard_client._address import Address
from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.support.failure import Failure
from blackbeard_tools.loadtest.run import LoadTest, Plan


async def test_with_guests_off_it_plays_as_a_lobbys_users(start_node):
    node = await start_node(guests=False)
    _, key = await Registry(node.parts.context.database).add("inn")

    def run(key):
        plan = Plan(Address.parse(node.http), 2, 0.5, 0.05, lobby_key=key)
        return LoadTest(plan, asyncio.Event()).run()

    with pytest.raises(Failure, match="Pass --lobby-key"):
        await run(None)
    with pytest.raises(Failure, match="not the key"):
        await run("wröng")
    summary = await run(f" {key}\n")
    assert (summary.tables, summary.unended_tables) == (2, 0)
    assert summary.moves
