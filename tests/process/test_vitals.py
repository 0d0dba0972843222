import asyncio
import resource
import time

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from blackbeard_server.process.vitals import Vitals
from blackbeard_server.support.status import NodeStatus
from tests.harness.launch import launch
from tests.harness.server import eventually
from tests.harness.wire import FAST
from tests.lobbies.desk import Desk


@pytest.mark.parametrize(
    ("lags", "overloaded"),
    [
        ([30], False),
        ([0.2, 0] * 20, False),
        ([0.2] * 6, True),
        ([0.2] * 10 + [0.07] * 10, True),
        ([0.2] * 10 + [0.04] * 5, False),
    ],
)
def test_only_lasting_lag_is_overload_and_it_ends_at_half_the_limit(lags, overloaded):
    vitals = Vitals(status := NodeStatus(), 0.1)
    for lag in lags:
        vitals.note_lag(lag)
    assert status.overloaded == overloaded


async def test_a_lagging_node_refuses_new_work_and_plays_on(start_node, connect):
    node = await start_node(overload_lag_seconds=0.02)
    await eventually(lambda: not node.parts.context.status.overloaded)
    anne, desk = await connect(node), await Desk.add(node)
    table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)

    async def hog():
        while True:
            time.sleep(0.03)
            await asyncio.sleep(0)

    hogging = asyncio.create_task(hog())
    await eventually(lambda: node.parts.context.status.overloaded)
    with pytest.raises(InvalidStatus, match="503") as refused:
        await connect(node)
    assert refused.value.response.headers["Retry-After"] == "5"
    for reply in (await anne.request("create_table", seats=3), await anne.request("quick_match")):
        assert (reply["code"], reply["retry_after_ms"]) == ("unavailable", 5000)
    reservation = await desk.ask_for_table()
    assert (reservation.status_code, reservation.headers["Retry-After"]) == (503, "5")
    await anne.ok("play", **await anne.my_turn(table))
    assert await node.metric("blackbeard_overloaded") == 1
    hogging.cancel()


async def test_running_out_of_files_is_logged_once_and_survived(redis):
    async with launch("--redis-url", redis.url) as server:
        process = psutil.Process(server.process.pid)
        process.rlimit(resource.RLIMIT_NOFILE, (process.num_fds() + 20,) * 2)
        peers = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(40)]

        await eventually(lambda: server.logged("out_of_files"))
        for _, writer in peers:
            writer.close()

        await eventually(lambda: process.num_fds() < process.rlimit(resource.RLIMIT_NOFILE)[0] - 9)
        assert (await server.get("/readyz")).status_code == 200
        assert len(server.logged("out_of_files")) == 1
