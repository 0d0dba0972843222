"""A lock that can be taken and given up outside a task, as `asyncio.Lock` cannot."""

import asyncio
from collections import deque


class Lock:
    __slots__ = ("_held", "_waiting")

    def __init__(self) -> None:
        self._held = False
        self._waiting: deque[asyncio.Future[None]] | None = None

    def take(self) -> bool:
        """Takes it if it is free."""
        free, self._held = not self._held, True
        return free

    def release(self) -> None:
        """It passes straight to whoever has waited longest."""
        while self._waiting:
            if not (turn := self._waiting.popleft()).done():
                turn.set_result(None)
                return
        self._held, self._waiting = False, None

    async def __aenter__(self) -> None:
        if self.take():
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting = self._waiting or deque()
        self._waiting.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.release()
