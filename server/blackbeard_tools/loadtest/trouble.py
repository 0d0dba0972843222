"""What can get in a load test's way."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

Cause = Literal["generator", "server_limit", "server_speed", "error"]

_LONGEST_TEXT = 200


class Trouble(Exception):
    def __init__(self, cause: Cause, text: str, retry_after_ms: int | None = None) -> None:
        # The server wrote some of it, and it goes to a terminal.
        self.text = "".join(c if c.isprintable() else "?" for c in text[:_LONGEST_TEXT])
        self.cause = cause
        self.retry_after_ms = retry_after_ms
        super().__init__(self.text)


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Trouble("server_speed", f"No answer came in {seconds:g} s.") from None
