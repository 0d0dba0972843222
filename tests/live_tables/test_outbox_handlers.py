import asyncio

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.players.results import Results
from tests.harness.server import eventually
from tests.harness.wire import FAST
from tests.lobbies.desk import PAIR, Desk, sit


@pytest.mark.parametrize("trouble", ["fails", "hangs"])
async def test_a_handler_in_trouble_holds_up_no_other_and_is_run_later(
    start_node, connect, monkeypatch, trouble
):
    mended, count = asyncio.Event(), Results.count

    async def troubled(results, table):
        if trouble == "fails" and not mended.is_set():
            raise Refusal("unavailable", "A shard is away.")
        await mended.wait()
        await count(results, table)

    monkeypatch.setattr(Results, "count", troubled)
    node = await start_node()
    desk, tables = await Desk.add(node), node.parts.live.tables
    made = await desk.open(PAIR, options=FAST)
    users, table = [await sit(connect, node, made, seat) for seat in (0, 1)], made["table"]
    await asyncio.gather(*(user.play_out(table) for user in users))

    assert (await desk.notices_to_the_end(table))[-1]["type"] == "table_ended"
    assert not (await tables.read(table)).counted

    async def is_settled():
        return not node.parts.live.outbox.owes(await tables.read(table))

    mended.set()
    await eventually(is_settled)
    assert (await node.parts.players.profiles.read(users[0].id)).games == 1
