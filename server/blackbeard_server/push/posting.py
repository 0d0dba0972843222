"""A POST to a push service: no redirect, no cookie, and a bounded time and size."""

import asyncio
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import aiohttp
from yarl import URL

from blackbeard_server.push.service import Answer
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.outbound import proxy_for, retry_after_ms, tls_context

ANSWER_SECONDS = 10
_ANSWER_BYTES = 8192

_proxy_for = lru_cache(maxsize=256)(proxy_for)


class Response(NamedTuple):
    status: int
    """0 if none came."""
    cause: str
    body: bytes = b""
    pause_ms: int = 0

    def answer(self, gone: bool) -> Answer:
        if 200 <= self.status < 300:
            return Answer("sent", self.cause, self.body)
        if self.status in (0, 408, 429) or self.status >= 500:
            return Answer("failed", self.cause, self.body, self.pause_ms)
        return Answer("gone" if gone else "refused", self.cause, self.body)


class Poster:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._session = aiohttp.ClientSession(
            # The sender limits each lane, and one limit for all would let a slow one fill it.
            connector=aiohttp.TCPConnector(limit=0, ssl=tls_context(), keepalive_timeout=60),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "Blackbeard", "Accept-Encoding": "identity"},
            auto_decompress=False,
        )

    async def post(self, address: str, headers: Mapping[str, str], body: bytes) -> Response:
        try:
            url = URL(address, encoded=True)
            proxy = _proxy_for(str(url.origin()))
            async with (
                asyncio.timeout(ANSWER_SECONDS),
                self._session.post(
                    url, data=body, headers=headers, allow_redirects=False, proxy=proxy
                ) as response,
            ):
                try:
                    text = await response.content.readexactly(_ANSWER_BYTES)
                except asyncio.IncompleteReadError as shorter:
                    text = shorter.partial
                pause = retry_after_ms(
                    response.headers.get("Retry-After", ""), self._clock.now(), 0
                )
                return Response(response.status, f"status {response.status}", text, pause)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return Response(0, type(error).__name__)  # Its text may hold the address.

    async def close(self) -> None:
        await self._session.close()
