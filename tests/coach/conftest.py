import pytest

from tests.harness.wire import FAST
from tests.players.app import App


@pytest.fixture
def finish(connect):
    """`await finish(node)` plays a game with bots, and gives the guest's `App` and the table."""

    async def finish(node, rounds=1, **hello):
        wire = await connect(node, **hello)
        options = FAST | {"rounds": rounds}
        table = await wire.ok("create_table", seats=6, bots=["easy"] * 5, options=options)
        await wire.play_out(table)
        return App(node, wire.token), table

    return finish
