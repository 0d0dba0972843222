"""Posts notices to a lobby's webhook until it takes them."""

import asyncio
import json
import random
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache

import httpx
import structlog
from standardwebhooks import Webhook

from blackbeard_server.store.feed import Entry, Feed, position_of
from blackbeard_server.store.lobbies import Lobby
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock

log = structlog.get_logger(__name__)

ANSWER_SECONDS = 10
_CLAIM_MS = 15_000
_MOST_AT_ONCE = 32
_SHORTEST_WAIT_MS = 1000
_LONGEST_WAIT_MS = 600_000

_tls_context = cache(httpx.create_ssl_context)


def wait_after_failure(age_ms: int) -> int:
    """Waiting for half of a notice's age is exponential back-off that needs no counter."""
    wait = min(max(age_ms / 2, _SHORTEST_WAIT_MS), _LONGEST_WAIT_MS)
    return int(wait * random.uniform(0.8, 1))


async def send_due(lobby: Lobby, feed: Feed, clock: Clock) -> bool:
    """Sends some of the notices that are due. True means that the webhook took any."""
    now = clock.now()
    by_table: dict[str, list[Entry]] = defaultdict(list)
    for entry in await feed.claim(now, now + _CLAIM_MS, _MOST_AT_ONCE):
        by_table[json.loads(entry.notice)["table"]].append(entry)
    if not by_table:
        return False
    outcomes: list[str | None] = []

    async def send_in_order(entries: list[Entry]) -> None:
        for entry in entries:
            if clock.now() + ANSWER_SECONDS * 1000 > now + _CLAIM_MS:
                # The claim could run out while this one is under way.
                await feed.postpone(entry, clock.now())
                continue
            outcomes.append(failure := await _post(http, lobby, entry.notice))
            metrics.WEBHOOKS.labels("failed" if failure else "taken").inc()
            if failure is None:
                await feed.mark_sent(entry)
            else:
                age = clock.now() - position_of(entry.cursor)[0]
                await feed.postpone(entry, clock.now() + wait_after_failure(age))

    async with _new_client() as http:
        await asyncio.gather(*map(send_in_order, by_table.values()))
    if failures := [failure for failure in outcomes if failure]:
        log.warning("webhook_failed", lobby=lobby.name, notices=len(failures), cause=failures[0])
    return None in outcomes


def _new_client() -> httpx.AsyncClient:
    return httpx.AsyncClient(
        verify=_tls_context(),
        follow_redirects=False,
        timeout=None,
        headers={"User-Agent": "Blackbeard", "Content-Type": "application/json"},
        # A proxy that the environment names cannot reach this machine.
        mounts={"all://localhost": None, "all://127.0.0.1": None, "all://[::1]": None},
    )


async def _post(http: httpx.AsyncClient, lobby: Lobby, notice: bytes) -> str | None:
    """Gives the cause of a failure, which never holds the address: that may be a secret."""
    assert lobby.webhook is not None
    notice_id, sent_at = json.loads(notice)["id"], datetime.now(UTC)
    headers = {
        "webhook-id": notice_id,
        "webhook-timestamp": str(int(sent_at.timestamp())),
        "webhook-signature": Webhook(lobby.webhook_secret).sign(notice_id, sent_at, notice),
    }
    try:
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            # Streamed, so that the answer's body is never read.
            http.stream("POST", lobby.webhook, content=notice, headers=headers) as answer,
        ):
            return None if answer.is_success else f"status {answer.status_code}"
    except (httpx.HTTPError, OSError) as error:
        return type(error).__name__
