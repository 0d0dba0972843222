"""Sentinel and Cluster, from real binaries on loopback, tuned to fail over within seconds."""

from pathlib import Path
from typing import Self

from redis import RedisError

from tests.harness.redis import Certificates, RedisServer, free_port, url_of, wait_for

SERVICE = "blackbeard"
DOWN_AFTER_MS = 1000
# A replica's first sync otherwise waits five seconds for others to join it.
SYNC_AT_ONCE = ("--repl-diskless-sync-delay", "0")


class Topology:
    servers: list[RedisServer]

    def start(self) -> Self:
        try:
            for server in self.servers:
                server.start()
            self._form()
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self) -> None:
        for server in self.servers:
            server.kill()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_) -> None:
        self.stop()

    def _form(self) -> None:
        raise NotImplementedError


def is_primary(server: RedisServer) -> bool:
    return server.running and server.call("INFO", "replication")["role"] == "master"


def is_replica_of(server: RedisServer, primary: RedisServer) -> bool:
    if not server.running:
        return False
    link = server.call("INFO", "replication")
    return link.get("master_port") == primary.port and link["master_link_status"] == "up"


class SentinelServer(RedisServer):
    def watch(self, primary: RedisServer) -> None:
        lines = [
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 2",
            f"sentinel down-after-milliseconds {SERVICE} {DOWN_AFTER_MS}",
            f"sentinel failover-timeout {SERVICE} 3000",
        ]
        if primary.password:
            lines.append(f'sentinel auth-pass {SERVICE} "{primary.password}"')
        (self.folder / "sentinel.conf").write_text("\n".join(lines) + "\n")

    def view(self) -> dict:
        """What this sentinel believes of the primary."""
        with self.client(decode_responses=True) as client:
            return client.sentinel_master(SERVICE)

    def _leading_args(self) -> list[str]:
        return [str(self.folder / "sentinel.conf"), "--sentinel"]


class Sentinel(Topology):
    """A primary, its replicas and three sentinels. The sentinels get a password of their own."""

    def __init__(
        self,
        folder: Path,
        engine: str = "valkey",
        *extra_args: str,
        password: str | None = None,
        tls: bool = False,
        durable: bool = False,
        replicas: int = 1,
    ) -> None:
        certificates = Certificates(folder / "tls") if tls else None
        options = {"password": password, "tls": certificates, "durable": durable}
        args = (*SYNC_AT_ONCE, *extra_args)
        self.stores = [RedisServer(folder, engine, *args, **options) for _ in range(1 + replicas)]
        self.sentinels = [
            SentinelServer(folder, engine, password=password and f"{password}!", tls=certificates)
            for _ in range(3)
        ]
        self.servers = list(self.stores)

    @property
    def url(self) -> str:
        password, own = self.stores[0].password, self.sentinels[0].password
        query = {"sentinel_password": own} if own else {}
        return url_of(self.sentinels, "+sentinel", f"/{SERVICE}", password, **query)

    @property
    def primary(self) -> RedisServer:
        port = next(each for each in self.sentinels if each.running).view()["port"]
        return next(store for store in self.stores if store.port == port)

    @property
    def replica(self) -> RedisServer:
        primary = self.primary
        return next(store for store in self.stores if store is not primary)

    def fail_over(self) -> RedisServer:
        """Kills the primary, waits until the replica has taken over, and returns the dead one."""
        old = self.primary
        old.kill()
        wait_for(lambda: self.primary is not old, "the sentinels to promote the replica")
        return old

    def switch_over(self) -> None:
        """Begins a planned failover, which leaves the old primary running."""
        wait_for(lambda: self.sentinels[0].call("SENTINEL", "FAILOVER", SERVICE), "a good replica")

    def hurry(self) -> None:
        """Has an old primary made a replica in about a second, and not in ten."""
        periods = "publish-period", 200, "info-period", 500, "ping-period", 200
        for sentinel in self.sentinels:
            sentinel.call("SENTINEL", "DEBUG", *periods)

    def is_settled(self) -> bool:
        views = {(view["port"], view["flags"]) for view in map(SentinelServer.view, self.sentinels)}
        return views == {(self.primary.port, "master")} and is_replica_of(
            self.replica, self.primary
        )

    def _form(self) -> None:
        primary, *replicas = self.stores
        for replica in replicas:
            replica.call("REPLICAOF", "127.0.0.1", primary.port)
        # A sentinel that starts before the replica has joined learns of it ten seconds later.
        wait_for(lambda: all(is_replica_of(r, primary) for r in replicas), "the replicas to sync")
        self.servers += self.sentinels
        for sentinel in self.sentinels:
            sentinel.watch(primary)
            sentinel.start()
        wait_for(self._sentinels_are_acquainted, "the sentinels to meet")

    def _sentinels_are_acquainted(self) -> bool:
        views = [sentinel.view() for sentinel in self.sentinels]
        return all(
            (view["num-other-sentinels"], view["num-slaves"]) == (2, len(self.stores) - 1)
            for view in views
        )


class Cluster(Topology):
    """Three primaries that share the slots, each with a replica unless `replicas` is false."""

    SLOTS = ((0, 5460), (5461, 10922), (10923, 16383))

    def __init__(
        self,
        folder: Path,
        engine: str = "valkey",
        *extra_args: str,
        password: str | None = None,
        tls: bool = False,
        durable: bool = False,
        replicas: bool = True,
    ) -> None:
        certificates = Certificates(folder / "tls") if tls else None
        options = {"password": password, "tls": certificates, "durable": durable}
        args = (
            *SYNC_AT_ONCE,
            *("--cluster-enabled", "yes", "--cluster-node-timeout", str(DOWN_AFTER_MS)),
            *("--cluster-replica-validity-factor", "0", "--cluster-allow-replica-migration", "no"),
            *extra_args,
        )
        self._bus_ports = [free_port() for _ in range(6 if replicas else 3)]
        self.servers = [
            RedisServer(folder, engine, *args, "--cluster-port", str(port), **options)
            for port in self._bus_ports
        ]

    @property
    def url(self) -> str:
        return url_of(self.servers[:3], "+cluster")

    @property
    def primaries(self) -> list[RedisServer]:
        return [server for server in self.servers if is_primary(server)]

    def replica_of(self, primary: RedisServer) -> RedisServer:
        return next(server for server in self.servers if is_replica_of(server, primary))

    def primary_for(self, key: str) -> RedisServer:
        """The server that holds `key` now."""
        asked = next(server for server in self.servers if server.running)
        slot = asked.call("CLUSTER", "KEYSLOT", key)
        ranges = asked.call("CLUSTER", "SLOTS")
        port = next(owner[1] for first, last, owner, *_ in ranges if first <= slot <= last)
        return next(server for server in self.servers if server.port == port)

    def fail_over(self, primary: RedisServer | None = None) -> RedisServer:
        """Kills a primary, waits until its replica has taken over, and returns the dead one."""
        old = primary or self.primaries[0]
        heir = self.replica_of(old)
        old.kill()
        wait_for(lambda: is_primary(heir) and self._is_healthy(), "the replica to be elected")
        return old

    def switch_over(self, primary: RedisServer) -> None:
        """A planned failover, asked for again whenever Redis gives one up."""
        heir = wait_for(lambda: self.is_settled() and self.replica_of(primary), "a replica")
        for _ in range(10):
            try:
                heir.call("CLUSTER", "FAILOVER")
                wait_for(lambda: is_primary(heir), "the replica to take over", seconds=6)
                return
            except (RedisError, TimeoutError):
                if is_primary(heir):
                    return
        raise TimeoutError("The replica never took over")

    def is_settled(self) -> bool:
        primaries = self.primaries
        paired = [s for s in self.servers if any(is_replica_of(s, p) for p in primaries)]
        whole = len(primaries) == 3 and len(paired) == len(self.servers) - 3
        return whole and self._is_healthy() and self._all_know_of(len(paired))

    def _form(self) -> None:
        primaries, replicas = self.servers[:3], self.servers[3:]
        for epoch, (primary, slots) in enumerate(zip(primaries, self.SLOTS, strict=True), 1):
            primary.call("CLUSTER", "SET-CONFIG-EPOCH", epoch)
            primary.call("CLUSTER", "ADDSLOTSRANGE", *slots)
        for index, server in enumerate(self.servers):
            for other, bus_port in zip(self.servers[:index], self._bus_ports, strict=False):
                server.call("CLUSTER", "MEET", "127.0.0.1", other.port, bus_port)
        for primary, replica in zip(primaries, replicas, strict=False):
            self._pair(primary, replica)
        wait_for(self._is_healthy, "the cluster to come up")
        wait_for(lambda: self._all_know_of(len(replicas)), "the replicas to be known")

    @staticmethod
    def _pair(primary: RedisServer, replica: RedisServer) -> None:
        name = primary.call("CLUSTER", "MYID")
        wait_for(lambda: replica.call("CLUSTER", "REPLICATE", name), "the nodes to meet")
        wait_for(lambda: is_replica_of(replica, primary), "the replica to sync")

    def _is_healthy(self) -> bool:
        running = [server for server in self.servers if server.running]
        return all("cluster_state:ok" in server.call("CLUSTER", "INFO") for server in running)

    def _all_know_of(self, replicas: int) -> bool:
        views = [server.call("CLUSTER", "NODES") for server in self.servers]
        return all(view.count("slave") == replicas for view in views)


class SlotMove:
    """Moves a key's slot to another primary, by the steps of `redis-cli --cluster reshard`."""

    def __init__(self, cluster: Cluster, key: str, target: RedisServer) -> None:
        self._source, self._target = cluster.primary_for(key), target
        self._slot = target.call("CLUSTER", "KEYSLOT", key)
        self._set(target, "IMPORTING", self._source)
        self._set(self._source, "MIGRATING", target)

    def carry(self, most: int) -> bool:
        """Moves some keys. False means that none was left."""
        if names := self._source.call("CLUSTER", "GETKEYSINSLOT", self._slot, most):
            self._source.call(
                "MIGRATE", "127.0.0.1", self._target.port, "", 0, 9000, "KEYS", *names
            )
        return bool(names)

    def finish(self) -> None:
        while self.carry(10):
            pass
        for server in (self._target, self._source):
            self._set(server, "NODE", self._target)

    def _set(self, server: RedisServer, state: str, other: RedisServer) -> None:
        server.call("CLUSTER", "SETSLOT", self._slot, state, other.call("CLUSTER", "MYID"))
