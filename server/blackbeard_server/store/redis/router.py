"""Sends each call to its partition's primary, and follows failovers and moving slots."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from hiredis import ReplyError

from blackbeard_server.store.redis.errors import REDIS_ERRORS, code_of
from blackbeard_server.store.redis.link import Answer, Link, pack
from blackbeard_server.store.redis.replicas import ReplicatedLink
from blackbeard_server.store.redis.topology import Address, SwitchingOver, Topology

_LOCATE_SECONDS = 0.25
# After a timeout, whatever queued behind it fails at once instead of waiting its own turn out.
_REST_SECONDS = 0.5
_SWITCH_SECONDS = 1
_TRY_AGAIN_SECONDS = 0.05
_MOST_TRIES = 40
_ASKING = pack(("ASKING",))


@dataclass(slots=True)
class Call:
    partition: int
    command: tuple[Any, ...]
    answer: Answer
    source: str = ""
    """The script that `command` names by its hash, for a server that does not know it."""
    tries: int = 0


class Router:
    def __init__(self, topology: Topology, replicas: int) -> None:
        self.addresses: list[Address] = []
        """Each partition's primary. Empty until they have been located."""
        self._topology = topology
        self._replicas = replicas
        self._links: dict[Address, Link] = {}
        self._resting: dict[Address, tuple[float, Exception]] = {}
        self._unplaced: list[Call] = []
        self._in_doubt = False
        self._locating: asyncio.Task[None] | None = None
        self._closed = False

    def send(self, call: Call, asked: Address | None = None) -> None:
        """`asked` is a server that is taking over the call's slot."""
        if self._closed:
            call.answer(ConnectionError("This node is stopping"))
            return
        if not self.addresses:
            self._unplaced.append(call)
            self._doubt()
            return
        address = asked or self.addresses[call.partition]
        if (rest := self._resting.get(address)) and time.monotonic() < rest[0]:
            call.answer(rest[1])
            return
        link = self._links.get(address) or self._open(address)
        if asked:
            link.send(call.partition, _ASKING, lambda _: None)
        link.send(call.partition, pack(call.command), partial(self._hear, call, address))

    async def close(self) -> None:
        self._closed = True
        tasks = [link.task for link in self._links.values()]
        for link in list(self._links.values()):
            link.close(ConnectionError("This node is stopping"))
        if self._locating:
            self._locating.cancel()
            tasks.append(self._locating)
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._topology.close()

    def _hear(self, call: Call, address: Address, reply: Any) -> None:
        if isinstance(reply, Exception):
            if isinstance(reply, TimeoutError):
                self._resting[address] = time.monotonic() + _REST_SECONDS, reply
            elif isinstance(reply, ReplyError) and self._recover(call, address, reply):
                return
        call.answer(reply)

    def _recover(self, call: Call, address: Address, error: ReplyError) -> bool:
        """Sends the call again if the error says that it did not run, and may yet."""
        code = code_of(error)
        if code in ("MOVED", "CLUSTERDOWN"):
            self._doubt()
        elif code == "READONLY" and (link := self._links.get(address)):
            # After a managed Redis fails over, only a new connection finds the new primary.
            link.close(error)
        call.tries += 1
        if call.tries > _MOST_TRIES:
            return False
        if code == "NOSCRIPT":
            call.command = "EVAL", call.source, *call.command[2:]
            self.send(call)
        elif code == "TRYAGAIN":
            asyncio.get_running_loop().call_later(_TRY_AGAIN_SECONDS, self.send, call)
        elif code in ("MOVED", "ASK") and self._topology.sharded:
            host, _, port = str(error).split()[2].rpartition(":")
            target = host or address[0], int(port)
            if code == "MOVED":
                self.addresses[call.partition] = target
            self.send(call, target if code == "ASK" else None)
        else:
            return False
        return True

    def _open(self, address: Address) -> Link:
        opening = self._topology.connection(address), partial(self._lose, address)
        link = ReplicatedLink(*opening, self._replicas) if self._replicas else Link(*opening)
        self._links[address] = link
        return link

    def _lose(self, address: Address) -> None:
        del self._links[address]
        self._doubt()

    def _doubt(self) -> None:
        self._in_doubt = True
        if not self._closed and (self._locating is None or self._locating.done()):
            self._locating = asyncio.create_task(self._keep_locating())

    async def _keep_locating(self) -> None:
        while not self._closed and (self._in_doubt or self._topology.polled):
            self._in_doubt = False
            await self._locate()
            await asyncio.sleep(_LOCATE_SECONDS)

    async def _locate(self) -> None:
        try:
            addresses = await self._topology.locate()
        except REDIS_ERRORS as error:
            if isinstance(error, SwitchingOver) and self.addresses:
                self._resting[self.addresses[0]] = time.monotonic() + _SWITCH_SECONDS, error
            unplaced, self._unplaced = self._unplaced, []
            for call in unplaced:
                call.answer(error)
            return
        deposed = set(self.addresses) - set(addresses)
        self.addresses = addresses
        for address in deposed & self._links.keys():
            self._links[address].close(ConnectionError("Another server is now the primary"))
        while self._unplaced:
            self.send(self._unplaced.pop(0))
