"""What is measured, by the names that `--scenario` takes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.bench.scenarios import play
from tests.bench.scenarios.expiry import expiry
from tests.bench.scenarios.restart import restart


class Scenario(NamedTuple):
    title: str
    run: Callable
    contenders: tuple[str, ...]
    columns: dict[str, str]
    """Each figure to print, with its heading."""
    open_to_all: bool = True
    """Whether `--contender` may name others than its own."""
    windows: bool = False
    """Whether `run` only prepares, and gives a function that measures a window of play."""

    def entrants(self, chosen):
        if chosen is None:
            return self.contenders
        return [name for name in chosen if self.open_to_all or name in self.contenders]


_CPU = {"server_us": "server CPU a move, µs", "redis_us": "Redis CPU a move, µs"}
_LATENCY = {"p50_ms": "p50, ms", "p99_ms": "p99, ms"}
_PACED = {**_CPU, **_LATENCY}

_NODES = (
    "two-nodes",
    "released-two-nodes",
    "two-nodes-hashed",
    "four-workers",
    "released-four-workers",
)

SCENARIOS = {
    "flat-out": Scenario(
        "100 tables, flat out",
        partial(play.steady, tables=100),
        ("colyseus", "deltas", "released", "boardgame", "full"),
        {"per_cpu_second": "moves a second of server CPU", **_CPU, "bytes": "bytes a move"},
        windows=True,
    ),
    # Apart from the rest, as so many idle nodes would disturb them.
    "nodes": Scenario(
        "Several nodes, flat out",
        partial(play.steady, tables=100),
        _NODES,
        _CPU,
        windows=True,
    ),
    "bytes": Scenario(
        "Fewer bytes, flat out",
        partial(play.steady, tables=100),
        ("compressed", "boardgame-patches", "floor"),
        {**_CPU, "bytes": "bytes a move"},
        windows=True,
    ),
    "light": Scenario(
        "100 tables, 400 moves a second",
        partial(play.steady, tables=100, rate=400),
        ("deltas", "released", "two-nodes", "released-two-nodes", "colyseus", "boardgame"),
        _PACED,
        windows=True,
    ),
    "busy": Scenario(
        "100 tables, 1,000 moves a second",
        partial(play.steady, tables=100, rate=1000),
        ("deltas", "released", "two-nodes", "colyseus", "boardgame"),
        _PACED,
        windows=True,
    ),
    "latency": Scenario(
        "1,000 tables, 1,000 moves a second",
        partial(play.steady, tables=1000, rate=1000),
        ("colyseus", "deltas", "boardgame", "two-nodes"),
        _PACED,
        windows=True,
    ),
    "spectators": Scenario(
        "One table with 1,000 spectators, 20 moves a second",
        play.spectators,
        ("deltas", "released"),
        _PACED,
        open_to_all=False,
        windows=True,
    ),
    "memory": Scenario(
        "10,000 seated connections",
        play.memory,
        ("deltas", "released", "boardgame", "colyseus"),
        {
            "before_mib": "resident before, MiB",
            "after_mib": "resident after, MiB",
            "each_kib": "KiB a connection",
            "redis_kib": "Redis, KiB a connection",
        },
    ),
    "ended": Scenario(
        "An ended game of six rounds",
        play.ended,
        ("deltas",),
        {"kib": "KiB in Redis", "notices_kib": "and for a lobby's notices"},
        open_to_all=False,
    ),
    "restart": Scenario(
        "10,000 clients reconnecting after a restart",
        restart,
        ("deltas",),
        {
            "drain_s": "draining, s",
            "start_s": "starting, s",
            "half_s": "then half resumed, s",
            "all_s": "all resumed, s",
            "outage_s": "whole outage, s",
            "attempts": "attempts a client",
            "stranded": "never resumed",
        },
        open_to_all=False,
    ),
    "expiry": Scenario(
        "20,000 tables played or abandoned, then expired",
        expiry,
        ("hurried",),
        {
            "fresh_mib": "resident at the start, MiB",
            "baseline_mib": "baseline, MiB",
            "after_mib": "afterwards, MiB",
            "blocks_before": "Python's live blocks, baseline",
            "blocks_after": "live blocks afterwards",
            "keys_before": "keys before",
            "keys_peak": "most keys",
            "keys_left": "keys left over",
        },
        open_to_all=False,
    ),
}
