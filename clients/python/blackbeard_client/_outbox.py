"""The requests that have had no reply. They outlive any one socket."""

import asyncio
import itertools
import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from blackbeard_client.errors import Refused
from blackbeard_protocol.replies import Error

Message = dict[str, Any]


@dataclass
class _Request:
    id: int
    frame: str
    reply: asyncio.Future[Message]
    resend: bool
    sent_at: float | None = None


class Outbox:
    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._unanswered: dict[int, _Request] = {}
        self._to_send: asyncio.Queue[_Request] = asyncio.Queue()

    def add(self, message: Message, *, resend: bool = True) -> asyncio.Future[Message]:
        """Gives the reply to come; cancel it to withdraw the request.

        Without `resend`, a request whose outcome is unknown is given an empty reply.
        """
        number = next(self._ids)
        frame = json.dumps({**message, "id": number}, separators=(",", ":"))
        request = _Request(number, frame, asyncio.get_running_loop().create_future(), resend)
        request.reply.add_done_callback(lambda _: self._unanswered.pop(number, None))
        self._unanswered[number] = request
        self._to_send.put_nowait(request)
        return request.reply

    async def next_frame(self) -> str:
        while (request := await self._to_send.get()).reply.done():
            pass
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
            request.sent_at = None
            # Bound to this socket's queue: a new socket sends the request again anyway.
            later = asyncio.get_running_loop().call_later
            later(error.retry_after_ms / 1000, self._to_send.put_nowait, request)
        else:
            request.reply.set_result({})

    def longest_wait(self) -> float:
        """For how many seconds the server has owed a reply."""
        now = time.monotonic()
        return max((now - r.sent_at for r in self._waiting() if r.sent_at is not None), default=0)

    def start_over(self, first: Iterable[Message]) -> list[asyncio.Future[Message]]:
        """For a new socket: queues `first`, then all that is unanswered, in its order."""
        backlog = self._waiting()
        self._to_send = asyncio.Queue()
        replies = [self.add(message) for message in first]
        for request in backlog:
            if request.resend or request.sent_at is None:
                request.sent_at = None
                self._to_send.put_nowait(request)
            else:
                request.reply.set_result({})
        return replies

    def fail(self, error: Exception) -> None:
        for request in self._waiting():
            request.reply.set_exception(error)

    def _waiting(self) -> list[_Request]:
        return [request for request in self._unanswered.values() if not request.reply.done()]
