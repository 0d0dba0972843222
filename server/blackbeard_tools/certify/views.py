"""Updates that a careless client takes in wrongly."""

import asyncio
import json
from contextlib import suppress

from msgspec import convert

from blackbeard_protocol.replies import Ok
from blackbeard_protocol.requests import Hello, Play
from blackbeard_server.game.rules import Rules
from blackbeard_server.game.trick import is_cannon_fire, nation_led
from blackbeard_tools.certify.faults import AtAPlay, BetweenTurns, Breach
from blackbeard_tools.certify.link import Link, Request
from blackbeard_tools.certify.transcript import Frame


class BriefPause(BetweenTurns):
    """A stale field changes no request, so it shows only in the view that the client prints."""

    PAUSE_MS = 600_000

    _deltas = False
    _paused_until: int | None = None
    _resumed = False

    async def passes_request(self, link: Link, request: Request) -> bool:
        self._deltas |= isinstance(request, Hello) and request.deltas
        return True

    async def strike(self, link: Link, update: Frame) -> bool:
        link.transcript.fault("this update sets `paused_until`, and the next makes it null")
        self._paused_until = update["view"]["paused_until"] = update["now"] + self.PAUSE_MS
        return True

    async def passes_frame(self, link: Link, frame: Frame, answers: Request) -> bool:
        if self.struck and not self._resumed and frame["type"] == "update":
            self._resumed = True
            frame["view"]["paused_until"] = None
        return await super().passes_frame(link, frame, answers)

    def review(self, output: list[str]) -> str | None:
        if not self._deltas:
            return None
        for line in reversed(output):
            with suppress(ValueError, RecursionError):
                if isinstance(view := json.loads(line), dict) and view.get("result"):
                    # By value, since the client may have its own names for the fields.
                    if self._paused_until in view.values():
                        raise Breach("Its last view is still paused.")
                    return None
        return "Its merge went unchecked. For that, print its last `view` as one line of JSON."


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
