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

    def entrants(self, chosen):
        if chosen is None:
            return self.contenders
        return [name for name in chosen if self.open_to_all or name in self.contenders]


_CPU = {"server_us": "server CPU a move, µs", "redis_us": "Redis CPU a move, µs"}
_LATENCY = {"p50_ms": "p50, ms", "p99_ms": "p99, ms"}
_PACED = {"rate": "moves a second", **_CPU, **_LATENCY}

SCENARIOS = {
    "flat-out": Scenario(
        "100 tables, flat out",
        play.flat_out,
        (
            "full",
            "deltas",
            "compressed",
            "two-nodes",
            "boardgame",
            "boardgame-patches",
            "colyseus",
            "floor",
        ),
        {
            "per_cpu_second": "moves a second of server CPU",
            **_CPU,
            "load_us": "load CPU a move, µs",
            "bytes": "bytes a move",
            "rate": "moves a second",
        },
    ),
    "latency": Scenario(
        "1,000 tables at a move a second",
        play.paced,
        ("deltas", "two-nodes", "boardgame", "colyseus"),
        _PACED,
    ),
    "few-tables": Scenario(
        "250 tables, 1,000 moves a second in all",
        partial(play.at_the_same_rate, tables=250),
        ("deltas",),
        _PACED,
    ),
    "many-tables": Scenario(
        "2,500 tables, 1,000 moves a second in all",
        partial(play.at_the_same_rate, tables=2500),
        ("deltas",),
        _PACED,
    ),
    "spectators": Scenario(
        "One table with 1,000 spectators, 20 moves a second",
        play.spectators,
        ("deltas",),
        {**_PACED, "bytes": "bytes a move"},
        open_to_all=False,
    ),
    "memory": Scenario(
        "10,000 seated connections",
        play.memory,
        ("deltas", "boardgame", "colyseus"),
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
        {"kib": "KiB in Redis"},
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
