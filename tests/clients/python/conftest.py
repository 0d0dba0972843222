from contextlib import AsyncExitStack

import pytest

from blackbeard_client import Client
from tests.clients.python.proxy import Proxy


@pytest.fixture
async def open_client(server):
    """Opens a client, on the server unless another address is given."""
    async with AsyncExitStack() as stack:
        yield lambda url=server.http, **options: stack.enter_async_context(Client(url, **options))


@pytest.fixture
async def proxy(server):
    async with Proxy(server.http) as proxy:
        yield proxy


@pytest.fixture
async def client(proxy):
    """Connected through the proxy. It never gives up on a reply, however slow the machine."""
    async with Client(proxy.url, name="Anne", timeout=600) as client:
        yield client
