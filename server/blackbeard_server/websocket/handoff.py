"""Gathers a table's players on one worker of a server, by passing their sockets to it.

A socket goes with a `play` that has not been run, so the table is waiting for it meanwhile.

1. The giver sends the socket and a private line to the table's worker.
2. That one answers on the line if it has room. With no answer in time, the socket stays.
3. The giver sends a `Transfer`, and never uses the socket again.
4. The taker watches the table and closes the line. Only then does the giver's watch end, so the
   seat is never shown as disconnected.
"""

import asyncio
import pickle
import socket
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Protocol
from zlib import crc32

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.support.tasks import Tasks
from blackbeard_server.table.state import Player
from blackbeard_server.websocket.allowance import Allowance
from blackbeard_server.websocket.socket import Socket

_ANSWER_SECONDS = 0.25
_WATCH_SECONDS = 5
_MOST_BYTES = 65_536


@dataclass(frozen=True)
class Channels:
    """A pair of datagram sockets for each worker, which their parent made. Nobody else has them."""

    own: int
    """This worker's number."""
    inlet: int
    outlets: tuple[int, ...]
    """Each leads to the inlet of the worker with that number."""


@dataclass(frozen=True)
class State:
    """What a connection remembers of its client."""

    player: Player
    deltas: bool
    inbox: bool
    allowance: Allowance


@dataclass(frozen=True)
class Transfer:
    state: State
    table_id: str
    shown: bytes
    """A digest of the table as the client has it."""
    play: bytes


class Client(Watcher, Protocol):
    socket: Socket
    source: str | None
    offered_for: str
    """The table to whose worker it was last offered. It is offered once."""

    def state(self) -> State | None: ...


HasRoom = Callable[[str | None], bool]
Adopt = Callable[[socket.socket, str | None, Transfer], Awaitable[None]]


class Handoff:
    def __init__(self, channels: Channels, tables: LiveTables, tasks: Tasks) -> None:
        self._own = channels.own
        self._inlet = _socket_of(channels.inlet)
        self._outlets = [_socket_of(outlet) for outlet in channels.outlets]
        self._tables = tables
        self._tasks = tasks

    def is_due(self, client: Client, table_id: str) -> bool:
        """Whether a client that has just sent a `play` should be offered to another worker."""
        return (
            table_id != client.offered_for
            and self._worker_of(table_id) != self._own
            and client.watching == {table_id}
            and self._tables[table_id].cache.is_shared
            and client.socket.is_at_rest()
        )

    async def give(self, client: Client, play: bytes) -> bool:
        """False means that the socket is still ours, and as it was."""
        loop, given = asyncio.get_running_loop(), False
        if not client.socket.is_at_rest():
            return False
        with suppress(OSError), ExitStack() as stack:  # A timeout is one too.
            line, theirs = map(stack.enter_context, socket.socketpair())
            line.setblocking(False)
            outlet = self._outlets[self._worker_of(client.offered_for)]
            fds = client.socket.fileno(), theirs.fileno()
            socket.send_fds(outlet, [pickle.dumps(client.source)], fds)
            theirs.close()
            async with asyncio.timeout(_ANSWER_SECONDS):
                has_room = await loop.sock_recv(line, 1)
            if has_room and (transfer := self._transfer(client, play)):
                line.sendall(pickle.dumps(transfer))
                client.socket.abort()
                given = True
                async with asyncio.timeout(_WATCH_SECONDS):
                    await loop.sock_recv(line, 1)
        return given

    def open(self, has_room: HasRoom, adopt: Adopt) -> None:
        """Takes sockets from now on. `adopt` returns once it has called `watch`."""

        def read() -> None:
            with suppress(BlockingIOError):
                source, fds, *_ = socket.recv_fds(self._inlet, _MOST_BYTES, 2)
                sockets = [_socket_of(fd) for fd in fds]
                self._tasks.spawn(take(pickle.loads(source), sockets))

        async def take(source: str | None, sockets: list[socket.socket]) -> None:
            with suppress(OSError), ExitStack() as stack:
                for each in sockets:
                    stack.enter_context(each)
                # A process that is out of files is given fewer.
                if len(sockets) == 2 and has_room(source):
                    client, line = sockets
                    line.send(b"y")
                    if transfer := await asyncio.get_running_loop().sock_recv(line, _MOST_BYTES):
                        await adopt(client.dup(), source, pickle.loads(transfer))

        asyncio.get_running_loop().add_reader(self._inlet, read)

    async def watch(self, client: Client, transfer: Transfer) -> None:
        live = self._tables[transfer.table_id]
        try:
            await live.enter(client, shown=transfer.shown)
        except Refusal:
            await live.keep(client)

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._inlet)
        for channel in self._inlet, *self._outlets:
            channel.close()

    def _transfer(self, client: Client, play: bytes) -> Transfer | None:
        cache = self._tables[client.offered_for].cache
        stored, state = cache.stored, client.state()
        if not (stored and state and client.watching and client.socket.is_at_rest()):
            return None
        return Transfer(state, cache.id, cache.audience.digest(client, stored.table), play)

    def _worker_of(self, table_id: str) -> int:
        return crc32(table_id.encode()) % len(self._outlets)


def _socket_of(fd: int) -> socket.socket:
    opened = socket.socket(fileno=fd)
    opened.setblocking(False)
    opened.set_inheritable(False)
    return opened
