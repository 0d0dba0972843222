import asyncio
import gzip

from blackbeard_server.store.reviews.reviews import WORKING, ReviewStore
from blackbeard_tools.cli.backup import backup
from tests.coach.asking import answer, ask
from tests.harness.server import node_in_process
from tests.harness.topologies import Cluster
from tests.players.app import App

REVIEW = b'{"round":1,"cards":[]}'


async def test_a_finished_review_outlasts_a_late_renewal_or_failure(server):
    store = ReviewStore(server.parts.context.database)
    assert [await store.claim("digest") for _ in range(2)] == [True, False]
    assert await store.read("digest") == WORKING
    await store.save("digest", REVIEW)
    await store.renew("digest")
    await store.fail("digest")
    assert await store.read("digest") == REVIEW


async def test_a_backup_leaves_reviews_out(server, finish, redis, tmp_path):
    _, table = await finish(server)
    await ReviewStore(server.parts.context.database).save("digest", REVIEW)
    await asyncio.to_thread(backup, tmp_path / "games.backup", redis.url)
    saved = gzip.decompress((tmp_path / "games.backup").read_bytes())
    assert table.encode() in saved
    assert b"review:" not in saved


async def test_nodes_of_a_cluster_share_a_review(tmp_path, clock, finish):
    with Cluster(tmp_path, replicas=False) as cluster:
        async with (
            node_in_process(cluster.url, clock, drain_seconds=2) as one,
            node_in_process(cluster.url, clock, drain_seconds=2) as other,
        ):
            app, table = await finish(one)
            review = (await answer(app, table)).json()
            assert review["cards"]
            assert (await ask(App(other, app.token), table)).json() == review
