import pytest

from tests.http.admin.console import TOKEN, Console


@pytest.fixture
async def server(start_node):
    return await start_node(admin_token=TOKEN)


@pytest.fixture
def console(server):
    return Console(server)
