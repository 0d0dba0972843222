from contextlib import asynccontextmanager

import pytest

from blackbeard_client import Client
from blackbeard_terminal.app import BlackbeardApp
from blackbeard_terminal.profile import Profile
from tests.clients.terminal.driver import Terminal


@pytest.fixture
def profile(tmp_path):
    return tmp_path / "profile.json"


@pytest.fixture
def run_terminal(server, profile):
    """`async with run_terminal() as terminal`. Given a `player`, it starts as that player."""

    @asynccontextmanager
    async def run(player: Client | None = None, url=server.http, **options):
        if player is not None:
            Profile(profile, url).save(player.player.name, player.token)
        app = BlackbeardApp(url, profile, **options)
        async with app.run_test(size=(80, 24), notifications=True) as pilot:
            yield Terminal(pilot)

    return run


@pytest.fixture
async def anne(server):
    """The terminal's player on another device, to set tables up."""
    async with Client(server.http, name="Anne") as client:
        yield client
