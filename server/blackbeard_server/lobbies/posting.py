"""One attempt to post a notice, and what the answer asks of the sender."""

import asyncio
import json
from datetime import UTC, datetime
from typing import NamedTuple

import httpx
from standardwebhooks import Webhook

from blackbeard_server.support.outbound import (
    LONGEST_PAUSE_MS,
    proxy_for,
    retry_after_ms,
    tls_context,
)

ANSWER_SECONDS = 10
_PAUSES_MS = {410: LONGEST_PAUSE_MS, 429: 5000}


class Failed(NamedTuple):
    cause: str
    """It never holds the address, which may be a secret."""
    pause_ms: int = 0
    """How long the receiver wants no notice at all."""


def client_for(webhook: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        verify=tls_context(),
        follow_redirects=False,
        timeout=None,
        headers={"User-Agent": "Blackbeard", "Content-Type": "application/json"},
        # Left to read the variables itself, httpx fails on any that it cannot use, needed or not.
        trust_env=False,
        proxy=proxy_for(webhook),
    )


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
    return retry_after_ms(retry_after, now, _PAUSES_MS.get(status, 0))
