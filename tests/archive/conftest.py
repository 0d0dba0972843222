import pytest

from blackbeard_server.archive import engines
from tests.archive.club import ADMIN_TOKEN, Club
from tests.archive.databases import Postgres, Sqlite
from tests.harness.postgres import PostgresServer


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return Sqlite(tmp_path / "archive.sqlite")
    return Postgres(request.getfixturevalue("postgres"))


@pytest.fixture
def impatient(monkeypatch):
    """A locked SQLite file soon counts as down, but not for an ordinary commit's lock."""
    monkeypatch.setattr(engines, "_BUSY_SECONDS", 1)


@pytest.fixture
def start_archiving(start_node, database):
    def start(**settings):
        return start_node(**{"archive_url": database.url, "admin_token": ADMIN_TOKEN} | settings)

    return start


@pytest.fixture
async def server(start_archiving):
    return await start_archiving()


@pytest.fixture
async def club(server):
    return await Club.found(server)
