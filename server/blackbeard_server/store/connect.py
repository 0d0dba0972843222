"""Turns a URL into a client for standalone Redis, Sentinel or Cluster."""

from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from blackbeard_server.support.failure import Failure

MOST_CALLS = 128
"""How many calls may be under way at once, each on a connection of its own."""

_FORMS = (
    "Use redis://HOST:PORT, unix:///PATH, redis+cluster://HOST:PORT,... or "
    "redis+sentinel://HOST:PORT,.../SERVICE, with rediss for TLS, and percent-encode the password."
)


def connect(url: str) -> Redis | RedisCluster:
    try:
        return _client(url)
    except (ValueError, TypeError):
        # The library's own message may repeat the password.
        raise Failure(f"The Redis URL cannot be read. {_FORMS}") from None


def describe(url: str) -> str:
    """The URL without its secrets."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def _client(url: str) -> Redis | RedisCluster:
    policy: dict[str, Any] = {
        # By default some clients resend after a timeout, and a script would run twice.
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "max_connections": 2 * MOST_CALLS,
        "socket_connect_timeout": 2,
        "socket_timeout": None,
    }
    scheme, _, rest = url.partition("://")
    base, _, topology = scheme.partition("+")
    if not topology:
        client: Redis = Redis.from_url(url, **policy)
        client.connection_pool.make_connection()  # type: ignore[no-untyped-call]  # Tries options.
        return client

    # urlsplit cannot read a list of hosts, so take that out and let redis-py read the rest.
    address, _, query = rest.partition("?")
    authority, _, path = address.partition("/")
    credentials, at, hosts = authority.rpartition("@")
    service, _, database = path.partition("/")
    options: dict[str, Any] = dict(parse_url(f"{base}://{credentials}{at}host/{database}?{query}"))
    del options["host"]
    options.pop("connection_class", None)
    options = policy | {"ssl": base == "rediss"} | options

    if topology == "cluster":
        # Only its own timeout makes this client look for a new primary.
        options["socket_timeout"] = 2
        nodes = [ClusterNode(*host) for host in _hosts(hosts, 6379)]
        return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
    if topology == "sentinel" and service:
        asking = {name: value for name, value in options.items() if name.startswith("ssl")}
        for name in ("username", "password"):
            asking[name] = options.pop(f"sentinel_{name}", None)
        asking |= policy | {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
        sentinel = Sentinel(_hosts(hosts, 26379), sentinel_kwargs=asking, **options)
        primary: Redis = sentinel.master_for(unquote(service))
        return primary
    raise ValueError(topology)


def _hosts(text: str, default_port: int) -> list[tuple[str, int]]:
    parts = [urlsplit(f"//{host}") for host in text.split(",")]
    return [(part.hostname or "localhost", part.port or default_port) for part in parts]
