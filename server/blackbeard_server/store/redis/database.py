"""Calls to Redis. Each answers soon with a raw reply, or raises `Unavailable` or `Rejected`."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from hashlib import sha1
from pathlib import Path
from typing import Any, Literal

from redis.asyncio.connection import AbstractConnection

from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.connect import topology_of
from blackbeard_server.store.redis.errors import Explainer
from blackbeard_server.store.redis.errors import Unavailable as Unavailable
from blackbeard_server.store.redis.link import Answer
from blackbeard_server.store.redis.router import Call, Router
from blackbeard_server.store.redis.topology import Address
from blackbeard_server.support.work import count_call

_STORE = Path(__file__).parents[1]

Flag = Literal["no-writes", "allow-oom"]
"""Either lets a script run on a full Redis: it only reads, or it starts nothing new."""


class Script:
    """The named files, joined: `tables/commit` is `store/tables/lua/commit.lua`.

    It may touch only the keys that it is given. `constants` become its local variables.
    """

    def __init__(
        self, *names: str, flag: Flag | None = None, constants: Mapping[str, int] | None = None
    ) -> None:
        # The first line makes a full or read-only Redis refuse the script whole, not half-way.
        first = f"#!lua flags={flag}\n" if flag else "#!lua\n"
        shared = (f"local {name} = {value}" for name, value in (constants or {}).items())
        self.source = "\n".join([first, *shared, *map(_source_of, names)])
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


def _source_of(name: str) -> str:
    folder, _, file = name.partition("/")
    return (_STORE / folder / "lua" / f"{file}.lua").read_text()


_NOTHING = Script(flag="allow-oom")


def settle(future: asyncio.Future[Any], result: Any) -> None:
    """An `answer` that hands the result to a future, if that is still awaited."""
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)


class Database:
    """With `replicas`, no call is answered until that many have all that it wrote or read."""

    def __init__(self, url: str, replicas: int = 0) -> None:
        self._topology = topology_of(url)
        self._router = Router(self._topology, replicas)
        self.replicas = replicas
        self.sharded = self._topology.sharded
        """Whether a script must keep to one partition."""
        self.explain = Explainer()

    async def call(self, partition: int, *command: Any) -> Any:
        """Runs one command on keys of that partition. It must not block."""
        count_call()
        reply = asyncio.get_running_loop().create_future()
        self.send(partition, command, partial(self._settle, reply, command[1:2]))
        return await reply

    async def run(self, partition: int, script: Script, names: Sequence[str], *args: Any) -> Any:
        """Runs a script with `names` as its keys."""
        count_call()
        reply = asyncio.get_running_loop().create_future()
        self.send_script(partition, script, names, args, partial(self._settle, reply, names))
        return await reply

    def send(self, partition: int, command: tuple[Any, ...], answer: Answer) -> None:
        self._router.send(Call(partition, command, answer))

    def send_script(
        self,
        partition: int,
        script: Script,
        names: Sequence[str],
        args: Sequence[Any],
        answer: Answer,
    ) -> None:
        command = "EVALSHA", script.sha, len(names), *names, *args
        self._router.send(Call(partition, command, answer, script.source))

    def _settle(self, future: asyncio.Future[Any], names: Sequence[str], reply: Any) -> None:
        settle(future, self.explain(reply, names) if isinstance(reply, Exception) else reply)

    async def check_writable(self) -> None:
        await self.run(keys.SHARED, _NOTHING, [keys.prefix(keys.SHARED)])

    @property
    def primaries(self) -> Sequence[Address]:
        """Each partition's, as last known. Empty until a first call has been made."""
        return self._router.addresses

    def own_connection(self, address: Address) -> AbstractConnection:
        """A new connection to one of the `primaries`."""
        return self._topology.connection(address)

    async def close(self) -> None:
        await self._router.close()
