"""Reads the URL of a standalone Redis, of Sentinel or of Cluster."""

from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from blackbeard_server.store.redis.topology import Address, Cluster, Sentinels, Topology
from blackbeard_server.support.failure import Failure

_FORMS = (
    "Use redis://HOST:PORT, unix:///PATH, redis+cluster://HOST:PORT,... or "
    "redis+sentinel://HOST:PORT,.../SERVICE, with rediss for TLS, and percent-encode the password."
)
_DEFAULTS = {"socket_connect_timeout": 2, "socket_timeout": None}
# Whatever the URL says, replies are read as RESP2 bytes, and only the router tries again.
_FIXED = {"protocol": 2, "decode_responses": False, "retry": Retry(NoBackoff(), 0)}


def topology_of(url: str) -> Topology:
    try:
        return _read(url)
    except (ValueError, TypeError):
        # The library's own message may repeat the password.
        raise Failure(f"The Redis URL cannot be read. {_FORMS}") from None


def describe(url: str) -> str:
    """The URL without its secrets."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def _read(url: str) -> Topology:
    scheme, _, rest = url.partition("://")
    base, _, kind = scheme.lower().replace("valkey", "redis").partition("+")
    if not kind:
        return Topology(_options(f"{base}://{rest}"))

    # urlsplit cannot read a list of hosts, so take that out and let redis-py read the rest.
    address, _, query = rest.partition("?")
    authority, _, path = address.partition("/")
    credentials, at, hosts = authority.rpartition("@")
    service, _, database = path.partition("/")
    options = _options(f"{base}://{credentials}{at}host/{database}?{query}")
    del options["host"]
    # For the clients that only ask where the primaries are.
    asking = {name: value for name, value in options.items() if name.startswith("ssl")}
    asking |= _FIXED | {"ssl": base == "rediss"}

    if kind == "cluster":
        asking |= {name: options.get(name) for name in ("username", "password")}
        asking |= {"socket_timeout": 2, "socket_connect_timeout": 2, "require_full_coverage": False}
        nodes = [ClusterNode(*host) for host in _hosts(hosts, 6379)]
        return Cluster(options, RedisCluster(startup_nodes=nodes, **asking))
    if kind == "sentinel" and service:
        asking |= {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        asking |= {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
        sentinels = [Redis(host=host, port=port, **asking) for host, port in _hosts(hosts, 26379)]
        return Sentinels(options, sentinels, unquote(service))
    raise ValueError(kind)


def _options(url: str) -> dict[str, Any]:
    return {**_DEFAULTS, **parse_url(url), **_FIXED}


def _hosts(text: str, default_port: int) -> list[Address]:
    parts = [urlsplit(f"//{host}") for host in text.split(",")]
    return [(part.hostname or "localhost", part.port or default_port) for part in parts]
