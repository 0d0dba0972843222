"""One client's requests, answered one at a time and in order."""

import asyncio
from functools import partial

import structlog
from pydantic import ValidationError

from blackbeard_protocol.errors import CloseCode, Refusal
from blackbeard_protocol.reading import read_id, read_object, read_request
from blackbeard_protocol.replies import Reply
from blackbeard_protocol.requests import Hello, Play
from blackbeard_server.live_tables.frames import error_frame
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.lockstep import Job
from blackbeard_server.support.settings import Settings
from blackbeard_server.table.state import Player
from blackbeard_server.table.structs import Ok, encode
from blackbeard_server.websocket.admission import Admission
from blackbeard_server.websocket.allowance import Allowance
from blackbeard_server.websocket.greeting import Greeter
from blackbeard_server.websocket.handoff import Handoff, State
from blackbeard_server.websocket.requests import Requests
from blackbeard_server.websocket.sessions import Sessions
from blackbeard_server.websocket.socket import Socket

log = structlog.get_logger(__name__)

_read_play = Play.__pydantic_validator__.validate_json


class Connection:
    def __init__(
        self,
        socket: Socket,
        source: str | None,
        settings: Settings,
        clock: Clock,
        admission: Admission,
        greeter: Greeter,
        requests: Requests,
        sessions: Sessions,
        handoff: Handoff | None,
    ) -> None:
        self.socket = socket
        self.send = socket.send
        socket.shortcut = self._shortcut
        self.player_id = ""
        self.deltas = False
        self.watching: set[str] = set()
        self._settings = settings
        self._clock = clock
        self._greeter = greeter
        self._requests = requests
        self._sessions = sessions
        self._handoff = handoff
        self.offered_for = ""
        self._leaving = False
        self._inbox = False
        self._admission = admission
        self.source = source
        self.player: Player | None = None
        self._busy = False
        self._dismissal: tuple[CloseCode, str] | None = None
        self._allowance = Allowance(settings, clock.now())
        self._hello_timer: asyncio.TimerHandle | None = None
        self._await_hello()

    @property
    def lobby(self) -> str | None:
        return self.player.lobby if self.player else None

    async def serve(self) -> None:
        try:
            while (frame := await self.socket.receive()) is not None:
                self._busy = True
                if self._leaving and await self._leave(frame):
                    break
                self.send(await self._answer(frame))
                self._busy = False
                if self._dismissal:
                    self.socket.close(*self._dismissal)
        finally:
            self._stop_awaiting_hello()
            self._sessions.remove(self)
            self._requests.stop_watching(self)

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

    def _shortcut(self, frame: bytes) -> Job | None:
        """Most frames are a good `play`, and waking a task costs more than the card does."""
        if b'"play"' not in frame:
            return None
        self._busy = True
        return self._play_at_once(frame)

    def _play_at_once(self, frame: bytes) -> Job:
        try:
            request = _read_play(frame)
        except ValidationError:
            request = None
        # The model would default a missing `type`.
        if request is None or "type" not in request.model_fields_set:
            self._settle(None, False)
            return
        if self._handoff and self._handoff.is_due(self, request.table):
            self.offered_for, self._leaving = request.table, True
            self._settle(None, False)
            return
        done = partial(self._settle, encode(Ok(re=request.id, table=request.table)))
        yield
        yield from self._requests.play_at_once(self, request, done)

    def _settle(self, ok: bytes | None, played: bool) -> None:
        self._busy = False
        self.socket.settle(ok if played else None)
        if self._dismissal:
            self.socket.close(*self._dismissal)

    async def _leave(self, play: bytes) -> bool:
        assert self._handoff is not None
        self._leaving = False
        return await self._handoff.give(self, play)

    def state(self) -> State | None:
        """None if it is to be closed here."""
        if self.player is None or self._dismissal:
            return None
        return State(self.player, self.deltas, self._inbox, self._allowance)

    def resume(self, state: State) -> None:
        """Goes on from where another worker left it."""
        self._allowance = state.allowance
        self._sign_in(state.player, state.deltas, state.inbox)

    async def _answer(self, frame: bytes) -> bytes:
        data, counted = {}, False
        try:
            data = read_object(frame)
            request = read_request(data)
            # A play is counted afterwards, and only if it played no card: fast bots are welcome.
            if counted := request.type != "play":
                self._count()
                self._admission.check_load(request.type)
            return encode(await self._requests.answer(self, request))
        except Refusal as refusal:
            # Kept past this block, it would hold the request in a cycle until the next collection.
            return self._refuse(refusal, data, counted)
        except Exception:
            log.exception("request_failed", type=data.get("type"))
            message = "The server failed at this request. Its log says why."
            return self._refuse(Refusal("internal", message), data, counted)

    def _refuse(self, refusal: Refusal, data: dict[str, object], counted: bool) -> bytes:
        if not counted and refusal.code != "unavailable":
            self.charge()
        metrics.REFUSALS.labels(refusal.code).inc()
        return error_frame(refusal, read_id(data))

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

    async def hello(self, request: Hello) -> Reply:
        try:
            if request.token is None and self.player is None:
                self._admission.count_guest(self.source)
            player = await self._greeter.identify(request, self.player)
            reply = await self._greeter.welcome(request, player)
        except Refusal as refusal:
            # A client that we told to try again has not failed to say hello.
            if refusal.retry_after_ms is not None and self.player is None:
                self._await_hello(refusal.retry_after_ms / 1000)
            raise
        self._sign_in(player, request.deltas, request.inbox)
        return reply

    def _sign_in(self, player: Player, deltas: bool, inbox: bool) -> None:
        self._stop_awaiting_hello()
        self.player, self.player_id, self.deltas, self._inbox = player, player.id, deltas, inbox
        self._sessions.add(self, inbox)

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
