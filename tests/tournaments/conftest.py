import pytest

from tests.lobbies.desk import Desk
from tests.players.app import App
from tests.tournaments.club import ADMIN_TOKEN, Entrant


@pytest.fixture
async def server(start_node):
    return await start_node(admin_token=ADMIN_TOKEN, drain_seconds=0.1)


@pytest.fixture
def arrive(server, connect):
    """`await arrive("Anne")` gives a guest; with `desk`, that lobby's user."""

    async def arrive(name, desk=None, node=server):
        hello = {"token": (await desk.token(name))["token"]} if desk else {"name": name}
        return Entrant(node, await connect(node, **hello))

    return arrive


@pytest.fixture
async def desk(server):
    return await Desk.add(server)


@pytest.fixture
def operator(server):
    return App(server, ADMIN_TOKEN)


@pytest.fixture
def lobby(server, desk):
    return App(server, desk.key)
