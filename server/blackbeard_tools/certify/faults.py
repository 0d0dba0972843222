"""What a fault is, and the moments at which one strikes."""

from blackbeard_protocol.requests import Play
from blackbeard_tools.certify.link import Link, Request
from blackbeard_tools.certify.transcript import Frame

FIRST_TURN = 8
"""Faults wait for this turn, so that the client is past joining and well into the game."""


class Breach(Exception):
    """The client did something that fails it."""

    def __init__(self, finding: str, remedy: str | None = None) -> None:
        super().__init__(finding)
        self.finding = finding
        self.remedy = remedy


class Fault:
    """Its hooks say whether to let a thing through. This one is no fault, and lets all through."""

    struck: object = True

    def answers_handshake(self) -> bool:
        return True

    async def admits(self, link: Link) -> bool:
        return True

    async def passes_request(self, link: Link, request: Request) -> bool:
        return True

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        return True

    def review(self, output: list[str]) -> str | None:
        """Judges what the client printed, and says what could not be judged."""
        return None


class AtAPlay(Fault):
    """Strikes as the client plays a card."""

    struck: Play | None = None

    async def passes_request(self, link: Link, request: Request) -> bool:
        if self.struck or not isinstance(request, Play) or request.turn < FIRST_TURN:
            return True
        await link.settled()
        if request.turn != link.turn or request.card not in link.legal or not self.suits(link):
            return True
        self.struck = request
        await self.strike(link, request)
        return False

    def suits(self, link: Link) -> bool:
        return True

    async def strike(self, link: Link, play: Play) -> None:
        raise NotImplementedError


class BetweenTurns(Fault):
    """Strikes at an update that asks nothing of the client, while it awaits no reply."""

    struck = False

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        if self.struck or frame["type"] != "update" or link.turn < FIRST_TURN:
            return True
        if link.unanswered or link.legal:
            return True
        self.struck = True
        return await self.strike(link, frame)

    async def strike(self, link: Link, update: Frame) -> bool:
        raise NotImplementedError
