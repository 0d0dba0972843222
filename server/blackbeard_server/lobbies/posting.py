"""One attempt to post a notice, and what the answer asks of the sender."""

import asyncio
import json
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.request import getproxies, proxy_bypass

import httpx
from standardwebhooks import Webhook

ANSWER_SECONDS = 10
_LONGEST_PAUSE_MS = 3_600_000
_PAUSES_MS = {410: _LONGEST_PAUSE_MS, 429: 5000}

_tls_context = cache(httpx.create_ssl_context)


class Failed(NamedTuple):
    cause: str
    """It never holds the address, which may be a secret."""
    pause_ms: int = 0
    """How long the receiver wants no notice at all."""


def client_for(webhook: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        verify=_tls_context(),
        follow_redirects=False,
        timeout=None,
        headers={"User-Agent": "Blackbeard", "Content-Type": "application/json"},
        # Left to read the variables itself, httpx fails on any that it cannot use, needed or not.
        trust_env=False,
        proxy=proxy_for(webhook),
    )


def proxy_for(webhook: str) -> str | None:
    """The HTTP proxy that the environment names for that address."""
    url, proxies = httpx.URL(webhook), getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or _is_loopback(url.host) or proxy_bypass(url.host):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    return proxy if proxy.startswith(("http://", "https://")) else None


async def post(
    http: httpx.AsyncClient, webhook: str, secrets: list[str], notice: bytes, now: int
) -> Failed | None:
    notice_id, sent_at = json.loads(notice)["id"], datetime.now(UTC)
    signatures = [Webhook(secret).sign(notice_id, sent_at, notice) for secret in secrets]
    headers = {
        "webhook-id": notice_id,
        "webhook-timestamp": str(int(sent_at.timestamp())),
        "webhook-signature": " ".join(signatures),
    }
    try:
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            # Streamed, so that the answer's body is never read.
            http.stream("POST", webhook, content=notice, headers=headers) as answer,
        ):
            if answer.is_success:
                return None
            status, retry_after = answer.status_code, answer.headers.get("retry-after", "")
            return Failed(f"status {status}", pause_asked(status, retry_after, now))
    # Any at all: a receiver that hangs up as it accepts makes anyio raise errors of its own.
    except Exception as error:
        return Failed(type(error).__name__)


def pause_asked(status: int, retry_after: str, now: int) -> int:
    """`Retry-After` is a number of seconds or a date."""
    asked: float = _PAUSES_MS.get(status, 0)
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdigit():
            asked = float(retry_after) * 1000
        else:
            asked = parsedate_to_datetime(retry_after).timestamp() * 1000 - now
    return int(min(max(asked, 0), _LONGEST_PAUSE_MS))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
