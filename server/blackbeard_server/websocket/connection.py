"""One client's requests, answered one at a time and in order."""

import asyncio

import structlog

from blackbeard_protocol.errors import CloseCode, Refusal
from blackbeard_protocol.reading import read_id, read_object, read_request
from blackbeard_protocol.replies import Reply
from blackbeard_protocol.requests import Hello
from blackbeard_server.live_tables.frames import error_frame
from blackbeard_server.process.parts import Runtime
from blackbeard_server.support import metrics
from blackbeard_server.support.rates import Bucket
from blackbeard_server.table.state import Player
from blackbeard_server.table.structs import Ok, Pong, encode
from blackbeard_server.websocket.admission import Admission
from blackbeard_server.websocket.greeting import identify, welcome
from blackbeard_server.websocket.requests import act, play_card
from blackbeard_server.websocket.socket import Socket

log = structlog.get_logger(__name__)

_FLOOD_BURSTS = 5
"""A connection is closed once it has overrun its rate by this many bursts."""


class Connection:
    def __init__(
        self, socket: Socket, runtime: Runtime, admission: Admission, source: str | None
    ) -> None:
        self.socket = socket
        self.send = socket.send
        self.player_id = ""
        self.deltas = False
        self.watching: set[str] = set()
        self._runtime = runtime
        self._admission = admission
        self._source = source
        self._player: Player | None = None
        self._busy = False
        self._dismissal: tuple[CloseCode, str] | None = None
        settings, now = runtime.settings, runtime.clock.now()
        rate, burst = settings.requests_per_second, settings.request_burst
        self._allowance = Bucket(rate, burst, now)
        self._patience = Bucket(rate, _FLOOD_BURSTS * burst, now)
        self._hello_timer: asyncio.TimerHandle | None = None
        self._await_hello()

    @property
    def lobby(self) -> str | None:
        return self._player.lobby if self._player else None

    async def serve(self) -> None:
        try:
            while (frame := await self.socket.receive()) is not None:
                self._busy = True
                self.send(await self._answer(frame))
                self._busy = False
                if self._dismissal:
                    self.socket.close(*self._dismissal)
        finally:
            self._stop_awaiting_hello()
            for table_id in list(self.watching):
                self._runtime.tables[table_id].drop(self)

    def dismiss(self, code: CloseCode, reason: str) -> None:
        """Closes, after answering the request under way."""
        self._dismissal = code, reason
        if not self._busy:
            self.socket.close(code, reason)

    def check_room(self, table_id: str) -> None:
        most = self._runtime.settings.watches_per_connection
        if len(self.watching) >= most and table_id not in self.watching:
            message = f"A connection may watch {most} tables. Unwatch one first."
            raise Refusal("too_many_watches", message)

    async def _answer(self, frame: bytes) -> bytes:
        data, counted = {}, False
        try:
            data = read_object(frame)
            request = read_request(data)
            # A play is counted afterwards, and only if it played no card: fast bots are welcome.
            if counted := request.type != "play":
                self._count()
            reply: Reply
            if request.type == "ping":
                reply = Pong(re=request.id, now=self._runtime.clock.now())
            elif request.type == "hello":
                reply = await self._hello(request)
            elif self._player is None:
                raise Refusal("hello_required", "Send hello first, and wait for welcome.")
            elif request.type == "play":
                if not await play_card(self._runtime, self, request):
                    self._overrun()
                reply = Ok(re=request.id, table=request.table)
            else:
                table_id = await act(self._runtime, self, self._player, request)
                reply = Ok(re=request.id, table=table_id)
            return encode(reply)
        except Refusal as error:
            refusal = error
        except Exception:
            log.exception("request_failed", type=data.get("type"))
            refusal = Refusal("internal", "The server failed at this request. Its log says why.")
        if not counted and refusal.code != "unavailable":
            self._overrun()
        metrics.REFUSALS.labels(refusal.code).inc()
        return error_frame(refusal, read_id(data))

    def _count(self) -> None:
        if wait := self._overrun():
            rate = self._runtime.settings.requests_per_second
            message = f"A connection may send {rate} requests a second. Wait, and send it again."
            raise Refusal("rate_limited", message, retry_after_ms=wait)

    def _overrun(self) -> int:
        """Counts a request, and gives the time to wait if it is over the rate."""
        now = self._runtime.clock.now()
        wait = self._allowance.take(now)
        if wait and self._patience.take(now):
            self.dismiss(CloseCode.POLICY, "You kept sending faster than the rate allows.")
        return wait

    async def _hello(self, request: Hello) -> Reply:
        try:
            if request.token is None and self._player is None:
                self._admission.count_guest(self._source)
            player = await identify(self._runtime, request, self._player)
            reply = await welcome(self._runtime, request, player)
        except Refusal as refusal:
            # A client that we told to try again has not failed to say hello.
            if refusal.retry_after_ms is not None and self._player is None:
                self._await_hello(refusal.retry_after_ms / 1000)
            raise
        self._stop_awaiting_hello()
        self._player, self.player_id, self.deltas = player, player.id, request.deltas
        return reply

    def _await_hello(self, extra_seconds: float = 0) -> None:
        self._stop_awaiting_hello()
        seconds = self._runtime.settings.hello_seconds + extra_seconds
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
