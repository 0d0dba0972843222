"""The requests that have had no reply. They outlive any one socket."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass
from typing import Any

from blackbeard_client._address import plain_id
from blackbeard_client.errors import Refused
from blackbeard_protocol.replies import Error

Message = dict[str, Any]

_MOVES = ("quick_match", "rematch", "leave_table", "unwatch")
"""These may lead to, or away from, a table that another of them names."""


@dataclass
class _Request:
    frame: str
    reply: asyncio.Future[Message]
    lanes: set[str]
    resend: bool
    sent_at: float | None = None
    resting: bool = False
    """While it waits out `retry_after_ms`."""


class Outbox:
    """Requests that share a lane go one at a time, so that a retry never overtakes a later one."""

    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._unanswered: dict[int, _Request] = {}
        self._changed = asyncio.Event()

    def add(
        self, message: Message, *, resend: bool = True, first: bool = False
    ) -> asyncio.Future[Message]:
        """Gives the reply to come; cancel it to withdraw the request.

        Without `resend`, a request whose outcome is unknown is given an empty reply.
        With `first`, it goes before all that waits to be sent.
        """
        number = next(self._ids)
        frame = json.dumps({**message, "id": number}, separators=(",", ":"))
        reply = asyncio.get_running_loop().create_future()
        reply.add_done_callback(lambda _: self._remove(number))
        added = {number: _Request(frame, reply, _lanes_of(message), resend)}
        self._unanswered = added | self._unanswered if first else self._unanswered | added
        self._changed.set()
        return reply

    async def next_frame(self) -> str:
        while (request := self._next()) is None:
            self._changed.clear()
            await self._changed.wait()
        request.sent_at = time.monotonic()
        return request.frame

    def answer(self, reply: Message) -> None:
        request = self._unanswered.get(reply["re"])
        if request is None or request.reply.done():
            return
        if reply.get("type") != "error":
            request.reply.set_result(reply)
            return
        error = Error.model_validate(reply)
        if error.retry_after_ms is None:
            request.reply.set_exception(Refused.from_problem(error))
        elif request.resend or error.code == "rate_limited":
            request.sent_at, request.resting = None, True
            asyncio.get_running_loop().call_later(error.retry_after_ms / 1000, self._wake, request)
        else:
            request.reply.set_result({})

    def longest_wait(self) -> float:
        """For how many seconds the server has owed a reply."""
        now = time.monotonic()
        return max((now - r.sent_at for r in self._waiting() if r.sent_at is not None), default=0)

    def start_over(self) -> None:
        """For a new socket: all that is unanswered is to be sent again, in its order."""
        for request in self._waiting():
            if not request.resend and request.sent_at is not None:
                request.reply.set_result({})
            request.sent_at = None

    def fail(self, error: Exception) -> None:
        for request in self._waiting():
            request.reply.set_exception(error)

    def _next(self) -> _Request | None:
        waiting = self._waiting()
        busy = {lane for request in waiting if request.sent_at for lane in request.lanes}
        for request in waiting:
            if request.sent_at is None and not request.resting and busy.isdisjoint(request.lanes):
                return request
            busy |= request.lanes
        return None

    def _wake(self, request: _Request) -> None:
        request.resting = False
        self._changed.set()

    def _remove(self, number: int) -> None:
        del self._unanswered[number]
        self._changed.set()

    def _waiting(self) -> list[_Request]:
        return [request for request in self._unanswered.values() if not request.reply.done()]


def _lanes_of(request: Message) -> set[str]:
    """What a request's order matters to."""
    kind = request["type"]
    if kind in ("create_table", "ping"):
        return set()
    subject = plain_id(str(request["table"])) if "table" in request else kind
    if kind == "emote":  # One that is over its limit must not hold up a card.
        return {f"emotes at {subject}"}
    return {subject, "moves"} if kind in _MOVES else {subject}
