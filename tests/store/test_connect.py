import pytest

from blackbeard_server.store.redis.connect import topology_of
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.redis.topology import Cluster, Sentinels
from blackbeard_server.support.failure import Failure
from tests.harness.redis import Certificates, RedisServer


@pytest.mark.parametrize("tls", [False, True])
async def test_valkey_stands_for_redis_in_a_url(tmp_path, tls):
    with RedisServer(tmp_path, tls=Certificates(tmp_path) if tls else None) as server:
        database = Database(server.url.replace("redis", "valkey", 1))

        assert await database.call(0, "PING") == b"PONG"
        await database.close()


def test_valkey_stands_for_redis_before_a_topology():
    assert isinstance(topology_of("valkey+cluster://127.0.0.1:1,127.0.0.1:2"), Cluster)
    assert isinstance(topology_of("valkeys+sentinel://127.0.0.1:1/service"), Sentinels)


@pytest.mark.parametrize(
    "url",
    ["127.0.0.1:1", "http://:pw@127.0.0.1", "redis+sentinel://:pw@127.0.0.1", "redis://:pw@h:x"],
)
def test_a_url_that_cannot_be_read_gets_the_forms_that_can(url):
    with pytest.raises(Failure, match=r"cannot be read\. Use redis://HOST:PORT") as failure:
        topology_of(url)

    assert "pw@" not in str(failure.value)
