import pytest

from tests.lobbies.desk import Desk
from tests.players.app import App


@pytest.fixture
def arrive(server, connect):
    """`await arrive("Anne")` gives a guest's `Wire`, with their `App` as `app`."""

    async def arrive(name, node=server, **hello):
        wire = await connect(node, name=name, **hello)
        wire.app = App(node, wire.token)
        return wire

    return arrive


@pytest.fixture
async def desk(server):
    return await Desk.add(server)
