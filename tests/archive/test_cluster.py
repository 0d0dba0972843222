from tests.archive.club import Club, expire
from tests.archive.databases import Sqlite
from tests.harness.redis import as_documented_user, documented_user
from tests.harness.server import node_in_process
from tests.harness.topologies import Cluster


async def test_archiving_a_void_and_an_erasure_on_cluster_with_the_least_rights(tmp_path):
    database, user = Sqlite(tmp_path / "archive"), ("--user", *documented_user("Cluster"))
    with Cluster(tmp_path, "valkey", *user, replicas=False) as cluster:
        url = as_documented_user(cluster.url)
        async with node_in_process(url, drain_seconds=0.1, archive_url=database.url) as node:
            club = await Club.found(node)
            tables = [await club.game("Anne", "Grace", ago=8 * 24 * 3600) for _ in range(4)]
            await node.parts.past.intake.find_missed()
            await expire(node, *(table.id for table in tables), days=0)
            await club.void(tables[0])
            await club.erase("Grace")

            assert await club.games() == [table.id for table in tables]
            assert (await club.user("Anne"))["rating"]["games"] == 3
            assert "grace" not in database.everything().lower()
