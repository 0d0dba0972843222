"""Admits websockets to this node, checks that they are alive, and sees them out."""

import asyncio
from collections.abc import Callable
from socket import socket as RawSocket
from typing import Any

from websockets.http11 import Request, Response

from blackbeard_protocol.errors import CloseCode
from blackbeard_server.context import Context
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.support import metrics
from blackbeard_server.support.addresses import client_address, source_of
from blackbeard_server.support.intake import Intake
from blackbeard_server.support.status import OVERLOAD_RETRY_SECONDS
from blackbeard_server.websocket.admission import Admission
from blackbeard_server.websocket.connection import Connection
from blackbeard_server.websocket.greeting import Greeter
from blackbeard_server.websocket.handoff import Handoff, Transfer
from blackbeard_server.websocket.origins import is_allowed
from blackbeard_server.websocket.requests import Requests
from blackbeard_server.websocket.sessions import Sessions
from blackbeard_server.websocket.socket import Socket
from blackbeard_server.websocket.writer import Writer

# A silent peer is pinged after half of these rounds, and dropped after all of them.
_SILENT_ROUNDS = 6
_PINGS_AT_ONCE = 100


class _Opening(asyncio.Protocol):
    """Hands a transport on before its first read. uvloop would ignore a pause at this point."""

    def __init__(self, take: Callable[[asyncio.Transport], None]) -> None:
        self._take = take

    def connection_made(self, transport: Any) -> None:
        self._take(transport)


class Gateway:
    def __init__(
        self,
        context: Context,
        lobbies: Lobbies,
        greeter: Greeter,
        requests: Requests,
        sessions: Sessions,
        handoff: Handoff | None,
    ) -> None:
        self._context = context
        self._settings = settings = context.settings
        self._status = context.status
        self.silence_listeners: list[Callable[[str, list[str], int], None]] = []
        """Each takes the player of a dead socket, its tables, and since when it may have been."""
        self._lobbies = lobbies
        self._greeter = greeter
        self._requests = requests
        self._sessions = sessions
        self._admission = Admission(settings, context.clock, context.status)
        self._writer = Writer()
        self._handoff = handoff
        self._connections: set[Connection] = set()
        context.every(settings.silence_seconds / _SILENT_ROUNDS, self._ping_the_silent)
        context.every(5, self._dismiss_removed_lobbies)

    async def start(self) -> None:
        if self._handoff:
            self._handoff.open(lambda source: not self._refusal(source), self._adopt)

    async def drain(self) -> None:
        """Lets each request under way finish, and closes every socket with 1012."""
        for connection in self._connections:
            connection.dismiss(CloseCode.RESTARTING, "This node is restarting.")
        while self._connections:
            await asyncio.sleep(0.02)

    def abort(self) -> None:
        """Drops every connection, whatever it is waiting for."""
        for connection in list(self._connections):
            connection.socket.abort()
            connection.end()
            self._forget(connection)

    def shake_hands(self, intake: Intake, request: Request) -> None:
        """Takes over an HTTP connection that has asked for a websocket."""
        socket = Socket(self._settings, intake, self._writer)
        if not socket.respond(self._response(socket, request)):
            return
        forwarded = request.headers.get_all("X-Forwarded-For")
        source = source_of(client_address(socket.peer, forwarded, self._settings.trusted_proxies))
        if connection := self._admit(socket, source):
            self._serve(connection)

    async def _adopt(self, accepted: RawSocket, source: str | None, transfer: Transfer) -> None:
        """Takes over a websocket from another worker."""
        connection: Connection | None = None

        def take(transport: asyncio.Transport) -> None:
            nonlocal connection
            socket = Socket(self._settings, Intake(transport, len), self._writer)
            socket.take_over(transfer.play)
            connection = self._admit(socket, source)

        await asyncio.get_running_loop().connect_accepted_socket(lambda: _Opening(take), accepted)
        if connection is None or self._handoff is None:
            return
        connection.resume(transfer.state)
        try:
            await self._handoff.watch(connection, transfer)
        except Exception:
            connection.dismiss(CloseCode.TRY_LATER, "Your table is out of reach.")
            raise
        finally:
            self._serve(connection)

    def _admit(self, socket: Socket, source: str | None) -> Connection | None:
        if refusal := self._refusal(source):
            socket.close(*refusal)
            return None
        self._admission.enter(source)
        connection = Connection(
            socket,
            source,
            self._context,
            self._admission,
            self._greeter,
            self._requests,
            self._sessions,
            self._handoff,
        )
        self._connections.add(connection)
        metrics.CONNECTIONS.inc()
        return connection

    def _refusal(self, source: str | None) -> tuple[CloseCode, str] | None:
        if self._status.draining:
            return CloseCode.RESTARTING, "This node is restarting."
        if len(self._connections) >= self._settings.connections_per_node:
            return CloseCode.TRY_LATER, "This node is full."
        if not self._admission.has_room(source):
            return CloseCode.TRY_LATER, "Your address has too many connections."
        return None

    def _response(self, socket: Socket, request: Request) -> Response:
        if request.path.partition("?")[0] != "/ws":
            return socket.protocol.reject(404, "The websocket is at /ws.\n")
        if not is_allowed(request.headers, self._settings):
            return socket.protocol.reject(403, "This server does not allow that origin.\n")
        if self._status.overloaded:
            # Refused as HTTP, which can carry a time, and which a proxy can take to another node.
            response = socket.protocol.reject(503, "This node is overloaded.\n")
            response.headers["Retry-After"] = str(OVERLOAD_RETRY_SECONDS)
            return response
        return socket.protocol.accept(request)

    def _serve(self, connection: Connection) -> None:
        lost = connection.socket.lost
        connection.serve(lambda: lost.add_done_callback(lambda _: self._forget(connection)))

    def _forget(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            self._admission.leave(connection.source)
            metrics.CONNECTIONS.dec()

    async def _ping_the_silent(self) -> None:
        pinged = 0
        for connection in list(self._connections):
            socket = connection.socket
            socket.silent_rounds += 1
            if socket.silent_rounds > _SILENT_ROUNDS:
                self._tell_of_silence(connection)
                socket.abort()
            elif socket.silent_rounds > _SILENT_ROUNDS // 2:
                socket.ping()
                pinged += 1
                if pinged % _PINGS_AT_ONCE == 0:
                    await asyncio.sleep(0.005)  # Thousands at once would hold up the tables.

    def _tell_of_silence(self, connection: Connection) -> None:
        silent_ms = self._settings.silence_seconds * 1000 * (_SILENT_ROUNDS + 1) / _SILENT_ROUNDS
        since = self._context.clock.now() - int(silent_ms)
        for listener in self.silence_listeners if connection.watching else ():
            listener(connection.player_id, list(connection.watching), since)

    async def _dismiss_removed_lobbies(self) -> None:
        for lobby in {connection.lobby for connection in self._connections}:
            if lobby is not None and not await self._lobbies.exists(lobby):
                for connection in self._connections:
                    if connection.lobby == lobby:
                        connection.dismiss(CloseCode.POLICY, "Your lobby has been removed.")
