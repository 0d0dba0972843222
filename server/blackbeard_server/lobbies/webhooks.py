"""Posts notices to a lobby's webhook until it takes them."""

import asyncio
import json
import random
from collections import defaultdict

import structlog

from blackbeard_server.lobbies.posting import ANSWER_SECONDS, Failed, client_for, post
from blackbeard_server.store.lobbies.feed import Entry, Feed, position_of
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support import metrics
from blackbeard_server.support.clock import Clock

log = structlog.get_logger(__name__)

_CLAIM_MS = 15_000
_MOST_AT_ONCE = 32
_SHORTEST_WAIT_MS = 1000
_LONGEST_WAIT_MS = 600_000


def wait_after_failure(age_ms: int) -> int:
    """Waiting for half of a notice's age is exponential back-off that needs no counter."""
    wait = min(max(age_ms / 2, _SHORTEST_WAIT_MS), _LONGEST_WAIT_MS)
    return int(wait * random.uniform(0.8, 1))


async def send_due(lobby: Lobby, feed: Feed, clock: Clock, new: bool) -> bool:
    """Sends some `new` notices, or some of the backlog. True means that the webhook took any."""
    webhook, now = lobby.webhook, clock.now()
    if webhook is None:
        return False
    by_table: dict[str, list[Entry]] = defaultdict(list)
    for entry in await feed.claim(now, now + _CLAIM_MS, _MOST_AT_ONCE, webhook, new):
        by_table[json.loads(entry.notice)["table"]].append(entry)
    if not by_table:
        return False
    secrets = [good.webhook_secret for good in lobby.secrets_at(now)]
    failures: list[Failed] = []
    taken: list[Entry] = []

    async def send_in_order(entries: list[Entry]) -> None:
        for entry in entries:
            claim_may_run_out = clock.now() + ANSWER_SECONDS * 1000 > now + _CLAIM_MS
            if claim_may_run_out or any(failure.pause_ms for failure in failures):
                await feed.postpone(entry, clock.now())
                continue
            failure = await post(http, webhook, secrets, entry.notice, clock.now())
            metrics.WEBHOOKS.labels("failed" if failure else "taken").inc()
            if failure is None:
                taken.append(entry)
                await feed.mark_sent(entry)
            else:
                failures.append(failure)
                await feed.note_failure(clock.now(), failure.cause, webhook, failure.pause_ms)
                age = clock.now() - position_of(entry.cursor)[0]
                await feed.postpone(entry, clock.now() + wait_after_failure(age))

    async with client_for(webhook) as http:
        await asyncio.gather(*map(send_in_order, by_table.values()))
    if failures:
        cause = failures[0].cause
        log.warning("webhook_failed", lobby=lobby.name, notices=len(failures), cause=cause)
    return bool(taken)
