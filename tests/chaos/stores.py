"""Each kind of store, syncing every write, and the faults that befall it."""

import asyncio
from contextlib import asynccontextmanager

from blackbeard_server.store.redis import keys
from tests.harness.redis import RedisServer, as_documented_user, documented_user, wait_for
from tests.harness.topologies import Cluster, Sentinel, SlotMove, is_primary

_USER = "--user", *documented_user("Cluster", "REPLICAS")


class Standalone:
    """It takes one fault at a time, which ends once the store is whole again."""

    replicas = 0

    def __init__(self, folder):
        self.redis = RedisServer(folder, "valkey", *_USER, durable=True)
        self.servers = [self.redis]

    async def prepare(self):
        self.url = as_documented_user(self.redis.url)
        self.busy = asyncio.Lock()

    @property
    def faults(self):
        drops = self.flush_scripts, self.drop_subscriptions, self.drop_connections
        return self.kill_redis, self.freeze_redis, *drops

    async def kill_redis(self, luck):
        async with self._fault():
            (server := luck.choice(self.servers)).kill()
            await asyncio.sleep(luck.uniform(0, 2))
            await asyncio.to_thread(server.start)

    async def freeze_redis(self, luck):
        async with self._fault():
            (server := luck.choice(self.servers)).freeze()
            await asyncio.sleep(luck.uniform(1, 5))
            server.thaw()

    async def flush_scripts(self, _):
        await self._tell_all("SCRIPT", "FLUSH")

    async def drop_subscriptions(self, _):
        await self._tell_all("CLIENT", "KILL", "TYPE", "pubsub")

    async def drop_connections(self, _):
        await self._tell_all("CLIENT", "KILL", "TYPE", "normal")

    async def _tell_all(self, *command):
        async with self._fault():
            for server in self.servers:
                await _ask(lambda server=server: [server.call(*command)])

    @asynccontextmanager
    async def _fault(self):
        async with self.busy:
            yield
            await _ask(self._is_whole)

    def _is_whole(self):
        return True


class Replicated(Standalone):
    """Each primary has one replica, and the nodes wait for it."""

    replicas = 1

    @property
    def faults(self):
        return *super().faults, self.fail_over, self.switch_over

    async def fail_over(self, luck):
        """The replica is cut off first, so that it lacks whatever the primary takes meanwhile."""
        async with self._fault():
            primary, replica = await _ask(lambda: self._is_whole() and self._pair(luck))
            replica.call("CONFIG", "SET", "masterauth", "wrong")
            primary.call("CLIENT", "KILL", "TYPE", "replica")
            await asyncio.sleep(luck.uniform(0.1, 0.5))
            primary.kill()
            await _ask(lambda: is_primary(replica))
            replica.call("CONFIG", "SET", "masterauth", "")
            await asyncio.to_thread(primary.start)

    def _is_whole(self):
        return self.redis.is_settled()


class UnderSentinel(Replicated):
    def __init__(self, folder):
        self.redis = Sentinel(folder, "valkey", *_USER, durable=True)
        self.servers = self.redis.stores

    async def prepare(self):
        await super().prepare()
        self.redis.hurry()

    async def switch_over(self, _):
        async with self._fault():
            await asyncio.to_thread(self.redis.switch_over)

    def _pair(self, _):
        return self.redis.primary, self.redis.replica


class OnCluster(Replicated):
    def __init__(self, folder):
        self.redis = Cluster(folder, "valkey", *_USER, durable=True)
        self.servers = self.redis.servers

    @property
    def faults(self):
        return *super().faults, self.move_slots

    async def switch_over(self, luck):
        async with self._fault():
            await asyncio.to_thread(self.redis.switch_over, luck.choice(self.redis.primaries))

    async def move_slots(self, luck):
        async with self._fault():
            for partition in luck.sample(range(keys.PARTITIONS), 8):
                await asyncio.to_thread(self._move, keys.prefix(partition), luck)

    def _move(self, key, luck):
        others = set(self.redis.primaries) - {self.redis.primary_for(key)}
        SlotMove(self.redis, key, luck.choice(list(others))).finish()

    def _pair(self, luck):
        primary = luck.choice(self.redis.primaries)
        return primary, self.redis.replica_of(primary)


STORES = {"standalone": Standalone, "sentinel": UnderSentinel, "cluster": OnCluster}


async def _ask(condition):
    return await asyncio.to_thread(wait_for, condition, "the store", 120)
