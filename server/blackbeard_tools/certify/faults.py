"""What networks and servers do to a client on a bad day. Each fault strikes once in a game."""

import asyncio
import time

from msgspec import convert

from blackbeard_protocol.errors import CloseCode
from blackbeard_protocol.replies import Error, Ok
from blackbeard_protocol.requests import Play
from blackbeard_server.game.rules import Rules
from blackbeard_server.game.trick import is_cannon_fire, nation_led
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


class Silence(Fault):
    """Strikes while the client awaits no reply, so that only a heartbeat can find it out."""

    struck = False

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        if self.struck or frame["type"] != "update" or link.turn < FIRST_TURN or link.unanswered:
            return True
        self.struck = True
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


class RefuseOnce(AtAPlay):
    WAIT_MS = 1000
    TIMER_SLACK_MS = 200

    def __init__(self, code: str) -> None:
        self._code = code
        self._refused: tuple[Link, float] | None = None

    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("that card is refused, for now")
        self._refused = link, time.monotonic()
        message = "Send it again in a second."
        error = Error(re=play.id, code=self._code, message=message, retry_after_ms=self.WAIT_MS)
        await link.to_client(error.model_dump())

    async def passes_request(self, link: Link, request: Request) -> bool:
        if self._refused and self._refused[0] is link and isinstance(request, Play):
            waited = (time.monotonic() - self._refused[1]) * 1000
            if waited < self.WAIT_MS - self.TIMER_SLACK_MS:
                raise Breach(f"It was told to wait {self.WAIT_MS} ms, and waited {waited:.0f}.")
        return await super().passes_request(link, request)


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


class Rollback(AtAPlay):
    """A failover to a replica that is behind. The proxy acts out the history that is lost."""

    SEQ_LOST = 100

    def suits(self, link: Link) -> bool:
        view = link.latest["view"]
        return len(view["trick"]["cards"]) + 1 < len(view["seats"])

    async def strike(self, link: Link, play: Play) -> None:
        link.transcript.fault("that card is acknowledged, and then lost in a failover")
        seq = link.latest["seq"] + self.SEQ_LOST + 1
        await link.to_client(_after_card(link.latest, play.card) | {"seq": seq})
        await link.to_client(Ok(re=play.id, table=play.table).model_dump())
        await asyncio.sleep(0.25)
        await link.to_client(link.latest | {"resync": True, "events": []})

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        if frame["type"] == "update" and not self.struck:
            frame["seq"] += self.SEQ_LOST
        return True


def _after_card(update: Frame, card: str) -> Frame:
    """The update that would follow a card of the client's, if it does not end the trick."""
    view, seat = update["view"], update["you"]["seat"]
    cards = [*view["trick"]["cards"], card]
    cannon_fire = is_cannon_fire(cards, convert(view["options"], Rules))
    trick = {"cards": cards, "nation": nation_led(cards), "cannon_fire": cannon_fire}
    turn = {"number": view["turn"]["number"] + 1, "seat": (seat + 1) % len(view["seats"])}
    changed = {
        "trick": view["trick"] | trick,
        "turn": view["turn"] | turn,
        "cards_left": [left - (other == seat) for other, left in enumerate(view["cards_left"])],
    }
    hand = [held for held in update["you"]["hand"] if held != card]
    return update | {
        "resync": False,
        "events": [{"type": "card_played", "seat": seat, "card": card, "by": "player"}],
        "view": view | changed,
        "you": {"seat": seat, "hand": hand, "legal": []},
    }
