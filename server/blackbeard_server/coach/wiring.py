"""Puts the coach together, where its search can run."""

from importlib.util import find_spec

from blackbeard_server.coach.coach import Coach
from blackbeard_server.context import Context
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.store.reviews.reviews import LEASE_MS


def wire_coach(context: Context, live: LiveParts) -> Coach | None:
    if live.bots.queue is None or find_spec("numba") is None:
        context.lacks.add("coach")
        return None
    coach = Coach(context, live.bots.queue)
    context.every(LEASE_MS / 1000 / 4, coach.renew_claims)
    return coach
