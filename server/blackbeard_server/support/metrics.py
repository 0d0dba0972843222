"""Prometheus metrics. With several workers, the library sums them through shared files."""

import os
from collections.abc import Iterable
from itertools import product
from typing import get_args

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

from blackbeard_protocol.errors import ErrorCode
from blackbeard_protocol.reaching import PushService
from blackbeard_protocol.view import EndReason
from blackbeard_server.support.metrics_folder import VARIABLE, MetricsFolder
from blackbeard_server.support.version import VERSION

_FOLDER = MetricsFolder(os.environ[VARIABLE]) if VARIABLE in os.environ else None
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3)


def _counter(name: str, meaning: str, label: str, values: Iterable[str]) -> Counter:
    """Starts each value at zero, or an alert on its increase would miss the first."""
    counter = Counter(name, meaning, [label])
    for value in values:
        counter.labels(value)
    return counter


BUILD = Gauge("blackbeard_build_info", "The release", ["version"], multiprocess_mode="livemax")
BUILD.labels(VERSION).set(1)
OVERLOADED = Gauge("blackbeard_overloaded", "Nodes that shed new work", multiprocess_mode="livesum")
OUT_OF_FILES = Gauge(
    "blackbeard_out_of_files", "Nodes with no file for a connection", multiprocess_mode="livesum"
)
READY = Gauge("blackbeard_ready", "Whether all of Redis answers", multiprocess_mode="livemin")
EMPTIED = Counter("blackbeard_store_emptied", "Times that Redis was found to have lost its data")
STARTED = Counter("blackbeard_games_started", "Games that this node started")
ENDED = _counter("blackbeard_tables_ended", "Tables that it ended", "reason", get_args(EndReason))
HTTP_ERRORS = _counter(
    "blackbeard_http_errors", "HTTP requests refused", "code", get_args(ErrorCode)
)
BACKLOG = Gauge(
    "blackbeard_webhook_backlog",
    "Notices that webhooks have yet to take",
    multiprocess_mode="livemax",
)
BACKLOG_AGE = Gauge(
    "blackbeard_webhook_backlog_age_seconds", "How old they are", multiprocess_mode="livemax"
)
CONNECTIONS = Gauge("blackbeard_connections", "Open websockets", multiprocess_mode="livesum")
TABLES = Gauge("blackbeard_tables", "Tables watched on this node", multiprocess_mode="livesum")
MOVES = Counter("blackbeard_moves", "Cards committed by this node")
TIMEOUTS = Counter("blackbeard_timeouts", "Cards played because a deadline passed")
CONFLICTS = Counter("blackbeard_conflicts", "Commits that another change got ahead of")
REFUSALS = _counter(
    "blackbeard_refusals", "Websocket requests refused", "code", get_args(ErrorCode)
)
WEBHOOKS = _counter(
    "blackbeard_webhook_attempts", "Notices posted to webhooks", "outcome", ("taken", "failed")
)
PUSHES = Counter("blackbeard_pushes", "Tries to send a device a push", ["service", "outcome"])
for _labels in product(get_args(PushService), ("sent", "failed", "refused", "gone", "out_of_date")):
    PUSHES.labels(*_labels)
SEARCHES = _counter(
    "blackbeard_bot_searches",
    "Cards that `hard` meant to search for",
    "outcome",
    ("done", "missed"),
)
REVIEWS = _counter(
    "blackbeard_reviews", "Rounds that the coach worked on", "outcome", ("done", "failed")
)
ARCHIVED = Counter("blackbeard_archived_games", "Games that this node put in the archive")
ARCHIVE_BACKLOG = Gauge(
    "blackbeard_archive_backlog",
    "Ended tables that wait for the archive",
    multiprocess_mode="livemax",
)
COMMIT_TIME = Histogram(
    "blackbeard_commit_seconds", "Time for Redis to commit a group of changes", buckets=_SECONDS
)
LOOP_LAG = Histogram(
    "blackbeard_loop_lag_seconds", "How late the event loop runs a timer", buckets=_SECONDS
)


def restore_folder() -> None:
    if _FOLDER:
        _FOLDER.restore(metric for metric in globals().values() if isinstance(metric, Gauge))


def render() -> bytes:
    if not _FOLDER:
        return generate_latest(REGISTRY)
    restore_folder()
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
