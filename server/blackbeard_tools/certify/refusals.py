"""Errors that a correct client gets through no fault of its own."""

import time

from blackbeard_protocol.replies import Error
from blackbeard_protocol.requests import Play, Unwatch
from blackbeard_tools.certify.faults import AtAPlay, BetweenTurns, Breach
from blackbeard_tools.certify.link import Link, Request
from blackbeard_tools.certify.transcript import Frame


class RefuseOnce(AtAPlay):
    TIMER_SLACK_MS = 200

    def __init__(self, code: str, wait_ms: int = 1000) -> None:
        self._code = code
        self._wait_ms = wait_ms
        self._refused: tuple[Link, float] | None = None

    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("that card is refused, for now")
        self._refused = link, time.monotonic()
        message = "Wait, and send it again."
        error = Error(re=play.id, code=self._code, message=message, retry_after_ms=self._wait_ms)
        await link.to_client(error.model_dump())

    async def passes_request(self, link: Link, request: Request) -> bool:
        if not (self._refused and isinstance(request, Play)):
            return await super().passes_request(link, request)
        (refused_on, refused_at), self._refused = self._refused, None
        waited = round((time.monotonic() - refused_at) * 1000)
        # A client that has reconnected acts on the resync, and owes no wait.
        if refused_on is link and waited < self._wait_ms - self.TIMER_SLACK_MS:
            raise Breach(f"It was told to wait {self._wait_ms} ms, and waited {waited}.")
        self.retried(waited)
        return True

    def retried(self, waited_ms: int) -> None:
        pass


class RefuseTwice(RefuseOnce):
    """The second wait is longer than the client took over the first, so no fixed delay fits."""

    FIRST_MS, LONGER_MS = 100, 2000

    def __init__(self) -> None:
        super().__init__("rate_limited", self.FIRST_MS)

    def retried(self, waited_ms: int) -> None:
        if self._wait_ms == self.FIRST_MS:
            self._wait_ms = waited_ms + self.LONGER_MS
            self.struck = None


class Overtaken(AtAPlay):
    _other: Play | None = None

    def suits(self, link: Link) -> bool:
        return len(link.legal) > 1

    async def strike(self, link: Link, play: Play) -> None:
        card = next(card for card in link.legal if card != play.card)
        link.transcript.fault(f"{card} is played for this seat first, as by a second device")
        self._other = play.model_copy(update={"card": card})
        await link.play(self._other)
        await link.play(play)

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        return answers is None or answers is not self._other


class TableError(BetweenTurns):
    """As when a node finds a table unreadable: it says so, and ends every watch of it."""

    _unwatch: Unwatch | None = None

    async def strike(self, link: Link, update: Frame) -> bool:
        link.transcript.fault("the table is in trouble for a moment, and its watch ends")
        self._unwatch = Unwatch(table=update["table"])
        await link.to_server(self._unwatch.model_dump_json(), self._unwatch)
        return True

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        if self._unwatch is None or answers is not self._unwatch:
            return await super().passes_frame(link, frame, answers)
        table = self._unwatch.table
        error = Error(re=None, code="internal", message=f"Table {table} is damaged.", table=table)
        await link.to_client(error.model_dump())
        return False
