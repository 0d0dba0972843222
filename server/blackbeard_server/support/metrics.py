"""Prometheus metrics. With several workers, the library sums them through shared files."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3)

CONNECTIONS = Gauge("blackbeard_connections", "Open websockets", multiprocess_mode="livesum")
TABLES = Gauge("blackbeard_tables", "Tables watched on this node", multiprocess_mode="livesum")
MOVES = Counter("blackbeard_moves", "Cards committed by this node")
TIMEOUTS = Counter("blackbeard_timeouts", "Cards played because a deadline passed")
CONFLICTS = Counter("blackbeard_conflicts", "Commits that another change got ahead of")
REFUSALS = Counter("blackbeard_refusals", "Websocket requests refused", ["code"])
WEBHOOKS = Counter("blackbeard_webhook_attempts", "Notices posted to webhooks", ["outcome"])
SEARCHES = Counter("blackbeard_bot_searches", "Cards that `hard` meant to search for", ["outcome"])
COMMIT_TIME = Histogram(
    "blackbeard_commit_seconds", "Time for Redis to commit a group of changes", buckets=_SECONDS
)
LOOP_LAG = Histogram(
    "blackbeard_loop_lag_seconds", "How late the event loop runs a timer", buckets=_SECONDS
)


def render() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
