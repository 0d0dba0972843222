"""Making, keeping and refusing a database."""

import asyncio
import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from pydantic import ValidationError

from blackbeard_server.archive import migrations, schema
from blackbeard_server.archive.sql import Sql
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.settings import Settings
from tests.archive.club import operator
from tests.store.test_stored_formats import includes


async def differences(sql):
    async with sql.reading() as connection:
        return await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )


async def test_nodes_that_start_at_once_make_the_schema_once(database):
    many = [Sql(database.url) for _ in range(5)]

    await asyncio.gather(*(sql.start() for sql in many))

    assert not any(sql.is_away for sql in many)
    assert await differences(many[0]) == []
    head = ScriptDirectory(Path(migrations.__file__).parent).get_current_head()
    assert database.run("SELECT version_num FROM alembic_version") == head == schema.REVISION
    await asyncio.gather(*(sql.close() for sql in many))


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("schema_*")), ids=lambda f: f.name
)
async def test_a_database_of_each_released_schema_opens_whole(folder, database, start_archiving):
    """Never change those folders. If this fails, a migration is missing or wrong."""
    database.load(folder)
    node = await start_archiving(archive_days=0)

    assert await differences(node.parts.live.archive.sql) == []
    for path, answer in json.loads((folder / "answers.json").read_text()).items():
        asker = node if "seasons" in path else operator(node)
        assert includes((await asker.request("GET", path)).json(), answer), path


async def test_a_newer_schema_is_refused_in_one_line(server, database, start_archiving):
    database.run("UPDATE alembic_version SET version_num = '999'")

    with pytest.raises(Failure, match=r"^The archive has schema '999'.*newer release.*\.$"):
        await start_archiving()


async def test_a_database_that_will_never_do_stops_the_start(start_node, postgres, tmp_path):
    url, taken = postgres.new_database(), postgres.new_database()
    postgres.run("psql", taken, "-c", "CREATE TABLE games (id int)")
    for wrong, cause in (
        (url.replace(postgres.password, "hunter2"), "password authentication failed"),
        (url + "x", "does not exist"),
        (url + "?sslmode=sometimes", "sslmode"),
        (url.replace(f":{postgres.port}", ":port"), "port"),
        (taken, "already exists"),
        (f"sqlite:///{tmp_path}/nowhere/archive", "folder"),
    ):
        with pytest.raises(Failure, match=cause) as failure:
            await start_node(archive_url=wrong)
        assert "hunter2" not in str(failure.value)
        assert postgres.password not in str(failure.value)

    hosted = url.replace("postgresql:", "postgres:") + "?sslmode=disable"
    node = await start_node(archive_url=f' "{hosted}"\n')
    assert (await node.get("/v1/seasons/current")).status_code == 200


@pytest.mark.parametrize(
    "url", ["mysql://h/db", "archive.sqlite", "sqlite://", "sqlite:///:memory:"]
)
def test_a_url_of_another_kind_is_refused(url):
    with pytest.raises(ValidationError, match="postgresql://USER"):
        Settings(archive_url=url)
