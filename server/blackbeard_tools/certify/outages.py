"""Links that drop, go silent or are closed. Each fault strikes once in a game."""

import time

from blackbeard_protocol.errors import CloseCode
from blackbeard_protocol.requests import Play
from blackbeard_tools.certify.faults import AtAPlay, BetweenTurns, Breach
from blackbeard_tools.certify.link import Link, Request
from blackbeard_tools.certify.transcript import Frame


class DropBeforeCommit(AtAPlay):
    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("the link drops, and that card never reaches the server")
        link.drop()


class DropAfterCommit(AtAPlay):
    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("the server takes that card, and the link drops before it says so")
        link.dead = True
        await link.play(play)
        await link.settled()
        link.drop()


class WithheldReply(AtAPlay):
    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("the server takes that card, and its `ok` is withheld")
        await link.play(play)

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        return answers is None or answers is not self.struck


class Silence(BetweenTurns):
    """No reply is due, so only a heartbeat can find it out."""

    async def strike(self, link: Link, update: Frame) -> bool:
        link.transcript.fault("the link goes silent, without closing")
        link.go_silent()
        return False


class Restart(AtAPlay):
    down = False

    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("closed with 1012, and the next attempt will get HTTP 503")
        self.down = True
        await link.close(CloseCode.RESTARTING)

    def answers_handshake(self) -> bool:
        was_down, self.down = self.down, False
        return not was_down


class FullNode(AtAPlay):
    SECONDS = 3
    MOST_ATTEMPTS = 15

    def __init__(self) -> None:
        self._attempts: list[float] = []

    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault(f"closed with 1013, as is each new link for {self.SECONDS} s")
        await link.close(CloseCode.TRY_LATER)

    async def admits(self, link: Link) -> bool:
        if not self.struck:
            return True
        self._attempts.append(time.monotonic())
        seconds = self._attempts[-1] - self._attempts[0]
        if seconds > self.SECONDS:
            return True
        if len(self._attempts) > self.MOST_ATTEMPTS:
            raise Breach(f"It connected {len(self._attempts)} times in {seconds:.1f} s.")
        link.transcript.fault("closed with 1013")
        await link.close(CloseCode.TRY_LATER)
        return False
