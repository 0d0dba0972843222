import pytest

from tests.lobbies.desk import Desk, Receiver


@pytest.fixture
async def desk(server):
    return await Desk.add(server)


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver
