"""What a hosted Redis may lack, on local stand-ins."""

import asyncio

import pytest
from structlog.testing import capture_logs

from blackbeard_server.store.nodes import preflight
from blackbeard_server.support.failure import Failure
from tests.harness import topologies
from tests.harness.redis import Certificates, RedisServer
from tests.harness.server import node_in_process


async def start(url, **settings):
    async with node_in_process(url, **settings) as node:
        return (await node.get("/readyz")).status_code


@pytest.mark.parametrize(
    ("command", "replicas", "said"),
    [
        ("SPUBLISH", 0, "has no SPUBLISH. Have the service enable"),
        ("WAIT", 1, "has no WAIT, which BLACKBEARD_REPLICAS needs"),
    ],
)
async def test_a_missing_command_is_named(tmp_path, command, replicas, said):
    hosted = RedisServer(tmp_path, "valkey", "--rename-command", command, "")
    with hosted, pytest.raises(Failure, match=said):
        await start(hosted.url, replicas=replicas)


async def test_a_cluster_that_announces_addresses_its_certificate_lacks_is_told_the_cure(
    stack, tmp_path, monkeypatch
):
    monkeypatch.setattr(topologies, "Certificates", lambda at: Certificates(at, ["localhost"]))
    url = RedisServer.url.fget
    unchecked = property(lambda server: url(server) + "&ssl_check_hostname=false")
    monkeypatch.setattr(RedisServer, "url", unchecked)
    cluster = topologies.Cluster(tmp_path, tls=True, replicas=False)
    await asyncio.to_thread(stack.enter_context, cluster)
    by_name = cluster.url.replace("127.0.0.1", "localhost")

    with pytest.raises(Failure, match=r"certificate does not name .*ssl_check_hostname=false"):
        await start(by_name)
    assert await start(by_name + "&ssl_check_hostname=false") == 200


@pytest.mark.parametrize(
    ("info", "warned"),
    [
        ({"maxmemory_policy": "volatile-lru"}, True),
        ({"maxmemory_policy": "volatile-lru", "maxmemory": "1000"}, True),
        ({"maxmemory_policy": "volatile-lru", "maxmemory": "0"}, False),
        ({"maxmemory_policy": "noeviction"}, False),
    ],
)
def test_a_policy_of_eviction_is_warned_of_unless_there_is_surely_no_limit(info, warned):
    with capture_logs() as lines:
        preflight._warn_of_loss(info | {"aof_enabled": "1"})
    assert [line["event"] for line in lines] == ["redis_may_evict"] * warned
