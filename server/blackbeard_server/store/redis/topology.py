"""Which server is the primary of each partition: on one Redis, under Sentinel, or on Cluster."""

import asyncio
from typing import Any

from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.sentinel import MasterNotFoundError

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.errors import cause_of

Address = tuple[str, int]

_PROMPT_SECONDS = 0.02


class SwitchingOver(ConnectionError):
    """The primary is about to be deposed, so whatever it takes now would be lost."""


class Topology:
    """One server, at the address in its `options`."""

    sharded = False
    """Whether a call must keep to one partition."""
    polled = False
    """Whether a primary can be deposed, and go on taking writes with no sign of it."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._pool = ConnectionPool(**options)
        self._pool.make_connection()  # type: ignore[no-untyped-call]  # Tries the options.

    async def locate(self) -> list[Address]:
        """An address for each partition."""
        return [("", 0)] * keys.PARTITIONS

    def connection(self, address: Address) -> AbstractConnection:
        """A new connection, not yet open."""
        place: dict[str, Any] = {"host": address[0], "port": address[1]} if address[1] else {}
        return self._pool.connection_class(**self._pool.connection_kwargs | place)

    async def close(self) -> None:
        pass


class Sentinels(Topology):
    polled = True

    def __init__(self, options: dict[str, Any], sentinels: list[Redis], service: str) -> None:
        super().__init__(options)
        self._sentinels = sentinels
        self._service = service
        self._asking: dict[Redis, asyncio.Future[Any]] = {}
        self._newest: dict[str, Any] | None = None
        """The view with the highest epoch so far. After a split, only stale ones may answer."""

    async def locate(self) -> list[Address]:
        """Asks them all. redis-py would believe the first, though it had missed a failover."""
        answers = await self._ask()
        views = [a[self._service] for a in answers if isinstance(a, dict) and self._service in a]
        if not (known := [*views, self._newest] if self._newest else views):
            causes = "; ".join({cause_of(a) for a in answers if isinstance(a, Exception)})
            raise MasterNotFoundError(f"No sentinel named a primary of {self._service}. {causes}")
        # The sentinel that leads a failover has its epoch first, and its address last.
        view = max(known, key=lambda v: (int(v["config-epoch"]), "failover" not in v["flags"]))
        self._newest = view
        planned = (_primary_in(v) for v in views if "force_failover" in v["flags"])
        if _primary_in(view) in planned:
            raise SwitchingOver("The sentinels are replacing the primary")
        return [_primary_in(view)] * keys.PARTITIONS

    async def close(self) -> None:
        for asking in self._asking.values():
            asking.cancel()
        await asyncio.gather(*self._asking.values(), return_exceptions=True)
        for sentinel in self._sentinels:
            await sentinel.aclose()

    async def _ask(self) -> list[Any]:
        """Once a primary is known, a slow answer is left for a later round, and holds none up."""
        for sentinel in self._sentinels:
            if sentinel not in self._asking:
                self._asking[sentinel] = asyncio.ensure_future(sentinel.sentinel_masters())
        await asyncio.wait(self._asking.values(), timeout=_PROMPT_SECONDS if self._newest else None)
        done = [self._asking.pop(s) for s in self._sentinels if self._asking[s].done()]
        return [asking.exception() or asking.result() for asking in done]


def _primary_in(view: dict[str, Any]) -> Address:
    return view["ip"], view["port"]


class Cluster(Topology):
    sharded = True

    def __init__(self, options: dict[str, Any], cluster: RedisCluster) -> None:
        super().__init__(options)
        self._cluster = cluster

    async def locate(self) -> list[Address]:
        cluster = self._cluster
        await cluster.nodes_manager.initialize()
        slots = (cluster.keyslot(keys.prefix(partition)) for partition in range(keys.PARTITIONS))
        nodes = (cluster.nodes_manager.get_node_from_slot(slot) for slot in slots)
        return [(node.host, int(node.port)) for node in nodes]

    async def close(self) -> None:
        await self._cluster.nodes_manager.aclose()
        await self._cluster.nodes_manager.aclose("startup_nodes")
