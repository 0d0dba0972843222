"""One client's requests, answered one at a time and in order.

Most requests are a `play`, which waits only for its commit and needs no task. Any other gets one.
"""

import asyncio
from collections.abc import Callable
from functools import partial

import structlog

from blackbeard_protocol.errors import CloseCode, Refusal
from blackbeard_protocol.reading import read_id, read_object, read_request
from blackbeard_protocol.replies import Reply
from blackbeard_protocol.requests import ClientMessage, Hello, Play
from blackbeard_server.context import Context
from blackbeard_server.live_tables.frames import error_frame
from blackbeard_server.support import metrics
from blackbeard_server.table.state import Player
from blackbeard_server.table.structs import Fast, Ok, encode
from blackbeard_server.websocket.admission import Admission
from blackbeard_server.websocket.allowance import Allowance
from blackbeard_server.websocket.greeting import Greeter
from blackbeard_server.websocket.handoff import Handoff, State
from blackbeard_server.websocket.requests import Requests
from blackbeard_server.websocket.sessions import Sessions
from blackbeard_server.websocket.socket import Socket

log = structlog.get_logger(__name__)


class Connection:
    def __init__(
        self,
        socket: Socket,
        source: str | None,
        context: Context,
        admission: Admission,
        greeter: Greeter,
        requests: Requests,
        sessions: Sessions,
        handoff: Handoff | None,
    ) -> None:
        self.socket = socket
        self.send = socket.send
        self.player_id = ""
        self.deltas = False
        self.watching: set[str] = set()
        self._settings = context.settings
        self._clock = context.clock
        self._tasks = context.tasks
        self._work = context.budgets.work
        self._greeter = greeter
        self._requests = requests
        self._sessions = sessions
        self._handoff = handoff
        self.offered_for = ""
        self._inbox = False
        self._admission = admission
        self.source = source
        self.player: Player | None = None
        self._busy = True
        """It takes no request: one is under way, or it has not begun to serve, or has ended."""
        self._on_end: Callable[[], None] | None = None
        self._dismissal: tuple[CloseCode, str] | None = None
        self._allowance = Allowance(context.settings, context.clock.now())
        self._hello_timer: asyncio.TimerHandle | None = None
        self._await_hello()

    @property
    def lobby(self) -> str | None:
        return self.player.lobby if self.player else None

    def serve(self, on_end: Callable[[], None]) -> None:
        """Answers requests until the socket closes."""
        self._on_end = on_end
        self.socket.listen(self._take_request)
        self._rest()

    def end(self) -> None:
        on_end, self._on_end, self._busy = self._on_end, None, True
        self._stop_awaiting_hello()
        self._sessions.remove(self)
        self._requests.stop_watching(self)
        if on_end:
            on_end()

    def dismiss(self, code: CloseCode, reason: str) -> None:
        """Closes, after answering the request under way."""
        self._dismissal = code, reason
        if not self._busy:
            self.socket.close(code, reason)

    def check_room(self, table_id: str) -> None:
        most = self._settings.watches_per_connection
        if len(self.watching) >= most and table_id not in self.watching:
            message = f"A connection may watch {most} tables. Unwatch one first."
            raise Refusal("too_many_watches", message)

    def state(self) -> State | None:
        """None if it is to be closed here."""
        if self.player is None or self._dismissal:
            return None
        return State(self.player, self.deltas, self._inbox, self._allowance)

    def resume(self, state: State) -> None:
        """Goes on from where another worker left it."""
        self._allowance = state.allowance
        self._sign_in(state.player, state.deltas, state.inbox, checked_at=0)

    def _take_request(self) -> None:
        if self._busy:
            return
        if (frame := self.socket.receive()) is None:
            if not self.socket.is_open:
                self.end()
            return
        self._busy, data = True, {}
        try:
            request = read_request(data := read_object(frame))
        except Exception as error:
            self._refuse(error, read_id(data), data.get("type"), counted=False)
            return
        if request.type != "play" or self.player is None:
            self._tasks.spawn(self._answer(request))
        elif self._handoff and self._handoff.is_due(self, request.table):
            self._tasks.spawn(self._move_or_play(self._handoff, request, frame))
        else:
            self._play(request)

    def _play(self, request: Play) -> None:
        self._requests.play(self, request, partial(self._played, request))

    def _played(self, request: Play, trouble: Exception | None) -> None:
        """A play is counted only if it played no card: fast bots are welcome."""
        if trouble:
            self._refuse(trouble, request.id, request.type, counted=False)
        else:
            self.send(encode(Ok(re=request.id, table=request.table)))
            self._rest()

    async def _move_or_play(self, handoff: Handoff, request: Play, frame: bytes) -> None:
        self.offered_for = request.table
        if await handoff.give(self, frame):
            self.end()
        else:
            self._play(request)

    async def _answer(self, request: ClientMessage) -> None:
        try:
            self._count()
            self._admission.check_load(request.type)
            self.send(encode(await self._metered(request)))
        except Exception as error:
            self._refuse(error, request.id, request.type, counted=True)
        else:
            self._rest()

    async def _metered(self, request: ClientMessage) -> Fast[Reply]:
        try:
            if self.source is None or request.type == "ping":
                return await self._requests.answer(self, request)
            self._work.check_address(self.source)
            with self._work.metering(self.source):
                if self.player:
                    self._work.check_player(self.player.id)
                return await self._requests.answer(self, request)
        except Refusal as refusal:
            # A client that we told to try again has not failed to say hello.
            if refusal.retry_after_ms is not None and request.type == "hello" and not self.player:
                self._await_hello(refusal.retry_after_ms / 1000)
            raise

    def _refuse(self, error: Exception, re: str | int | None, type: object, counted: bool) -> None:
        if not isinstance(error, Refusal):
            log.error("request_failed", type=type, exc_info=error)
            error = Refusal("internal", "The server failed at this request. Its log says why.")
        if not counted and error.code != "unavailable":
            self.charge()
        metrics.REFUSALS.labels(error.code).inc()
        self.send(error_frame(error, re))
        error.__traceback__ = None  # It would hold the request in a cycle until a collection.
        self._rest()

    def _rest(self) -> None:
        """Comes after each reply. A backlog takes turns with the other connections."""
        self._busy = self._on_end is None
        if self._dismissal:
            self.socket.close(*self._dismissal)
        if self.socket.has_message or not self.socket.is_open:
            asyncio.get_running_loop().call_soon(self._take_request)

    def _count(self) -> None:
        if wait := self.charge():
            rate = self._settings.requests_per_second
            message = f"A connection may send {rate} requests a second. Wait, and send it again."
            raise Refusal("rate_limited", message, retry_after_ms=wait)

    def charge(self) -> int:
        """Counts a request, and gives the time to wait if it is over the rate."""
        wait = self._allowance.take(self._clock.now())
        if self._allowance.is_flooding:
            self.dismiss(CloseCode.POLICY, "You kept sending faster than the rate allows.")
        return wait

    async def hello(self, request: Hello) -> Fast[Reply]:
        began = self._clock.now()
        if request.token is None and self.player is None:
            self._admission.count_guest(self.source)
        player = await self._greeter.identify(request, self.player)
        self._work.check_player(player.id)
        reply = await self._greeter.welcome(request, player)
        self._sign_in(player, request.deltas, request.inbox, checked_at=began)
        return reply

    def _sign_in(self, player: Player, deltas: bool, inbox: bool, checked_at: int) -> None:
        self._stop_awaiting_hello()
        self.player, self.player_id, self.deltas, self._inbox = player, player.id, deltas, inbox
        self._sessions.add(self, inbox, checked_at)

    def _await_hello(self, extra_seconds: float = 0) -> None:
        self._stop_awaiting_hello()
        seconds = self._settings.hello_seconds + extra_seconds
        self._hello_timer = asyncio.get_running_loop().call_later(seconds, self._give_up)

    def _give_up(self) -> None:
        if self._busy:
            self._hello_timer = asyncio.get_running_loop().call_later(0.5, self._give_up)
        else:
            self.dismiss(CloseCode.POLICY, "No hello came in time.")

    def _stop_awaiting_hello(self) -> None:
        if self._hello_timer is not None:
            self._hello_timer.cancel()
            self._hello_timer = None
