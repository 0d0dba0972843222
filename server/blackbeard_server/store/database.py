"""Calls to Redis, each of which answers soon or raises `Unavailable`."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from pathlib import Path
from typing import Any, Literal

from redis.asyncio import RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import NoScriptError, ReadOnlyError, RedisClusterException, RedisError

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store import keys
from blackbeard_server.store.connect import MOST_CALLS, connect

TIMEOUT_SECONDS = 3
REDIS_ERRORS = (RedisError, RedisClusterException, OSError)

# After a timeout, whatever queued behind it fails at once instead of waiting its own turn out.
_REST_SECONDS = 0.5
_LUA = Path(__file__).with_name("lua")


class Unavailable(Refusal):
    """Redis did not answer, so the call may or may not have taken effect."""

    def __init__(self) -> None:
        message = "The server cannot reach its store. Send the request again."
        super().__init__("unavailable", message, retry_after_ms=1000)


Flag = Literal["no-writes", "allow-oom"]
"""Either lets a script run on a full Redis: it only reads, or it starts nothing new."""


class Script:
    """The named files of `lua/`, joined. It may touch only the keys that it is given."""

    def __init__(self, *names: str, flag: Flag | None = None) -> None:
        # The first line makes a full or read-only Redis refuse the script whole, not half-way.
        first = f"#!lua flags={flag}\n" if flag else "#!lua\n"
        self.source = "\n".join([first, *((_LUA / f"{n}.lua").read_text() for n in names)])
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


_NOTHING = Script(flag="allow-oom")


class Database:
    def __init__(self, url: str) -> None:
        self._redis = connect(url)
        self._clustered = isinstance(self._redis, RedisCluster)
        self._calls = asyncio.Semaphore(MOST_CALLS)
        self._resting_until: dict[int, float] = {}

    def lane(self, partition: int) -> int:
        """Partitions in one lane can share a script call: all of them, except on Cluster."""
        return partition if self._clustered else 0

    async def call(self, partition: int, *command: Any) -> Any:
        """Runs one command on keys of that partition."""
        lane = self.lane(partition)
        if lane in self._resting_until and time.monotonic() < self._resting_until[lane]:
            raise Unavailable
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._calls:
                return await self._redis.execute_command(*command)
        except NoScriptError:
            raise
        except REDIS_ERRORS as error:
            if isinstance(error, TimeoutError) or self._clustered:
                self._resting_until[lane] = time.monotonic() + _REST_SECONDS
            if isinstance(error, ReadOnlyError | TimeoutError):
                await self._reconnect()
            raise Unavailable from error

    async def run(self, partition: int, script: Script, names: Sequence[str], *args: Any) -> Any:
        """Runs a script with `names` as its keys."""
        try:
            return await self.call(partition, "EVALSHA", script.sha, len(names), *names, *args)
        except NoScriptError:
            return await self.call(partition, "EVAL", script.source, len(names), *names, *args)

    async def check_writable(self) -> None:
        await self.run(keys.SHARED, _NOTHING, [keys.prefix(keys.SHARED)])

    async def info(self) -> dict[str, Any]:
        """INFO, from the server that holds the shared partition."""
        redis = self._redis
        if isinstance(redis, RedisCluster):
            await redis.initialize()
            node = redis.get_node_from_key(keys.prefix(keys.SHARED))
            info: dict[str, Any] = await redis.info(target_nodes=node)
        else:
            info = await redis.info()
        return info

    def shard_of(self, partition: int) -> str:
        """A name for the server that holds a partition."""
        if isinstance(self._redis, RedisCluster):
            node = self._redis.get_node_from_key(keys.prefix(partition))
            return node.name if node else ""
        return ""

    def own_connection(self, partition: int) -> AbstractConnection:
        """A connection to that partition's server, outside the pool."""
        if isinstance(self._redis, RedisCluster):
            node = self._redis.get_node_from_key(keys.prefix(partition))
            assert node is not None
            return node.connection_class(**node.connection_kwargs)
        pool = self._redis.connection_pool
        return pool.connection_class(**pool.connection_kwargs)

    async def close(self) -> None:
        await self._redis.aclose()
        pool = getattr(self._redis, "connection_pool", None)
        if isinstance(pool, SentinelConnectionPool):
            for sentinel in pool.sentinel_manager.sentinels:
                await sentinel.aclose()

    async def _reconnect(self) -> None:
        """After a managed Redis fails over, only a new connection finds the new primary."""
        if not isinstance(self._redis, RedisCluster):
            with suppress(*REDIS_ERRORS):
                async with asyncio.timeout(_REST_SECONDS):
                    await self._redis.connection_pool.disconnect(inuse_connections=False)
