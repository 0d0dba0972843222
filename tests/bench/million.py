"""A million players, worked out on paper from the measured costs."""

import math

from blackbeard_server.store.redis.keys import PARTITIONS
from blackbeard_server.support.settings import Settings
from tests.bench.contenders.base import SEATS
from tests.bench.contenders.blackbeard import CARDS_A_ROUND
from tests.bench.report import markdown, number

_PLAYERS = 1_000_000
_SECONDS_A_CARD = 3
_CARDS_A_GAME = 6 * CARDS_A_ROUND
_HEADROOM = 0.6
"""How much of its core a node or a shard is planned to use."""

_MOVES = _PLAYERS / SEATS / _SECONDS_A_CARD


def million_table(results):
    try:
        rows = _rows(results)
    except KeyError:  # Not every scenario that it needs was run.
        return ""
    return f"### A million players\n\n{markdown(['what', 'estimate'], rows)}"


def _rows(results):
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    node_us, redis_us = _cost(results, "server_us"), _cost(results, "redis_us")
    nodes = max(_cores(node_us), _PLAYERS / defaults["connections_per_node"])
    memory = results["memory"]["deltas"]
    node_mib = memory["before_mib"] + memory["each_kib"] * _PLAYERS / nodes / 1024
    kept = _MOVES / _CARDS_A_GAME * defaults["retention_seconds"]
    figures = {
        "moves a second": _MOVES,
        "node CPU a move, µs": node_us,
        "nodes, of one core each": math.ceil(nodes),
        "memory a node, MiB": node_mib,
        "traffic to players, Gbit/s": _MOVES * results["flat-out"]["deltas"]["bytes"] * 8 / 1e9,
        "Redis CPU a move, µs": redis_us,
        "Redis shards, without replicas": math.ceil(_cores(redis_us)),
        "Redis memory for games in play, GiB": memory["redis_kib"] * _PLAYERS / 2**20,
        "Redis memory for ended games, GiB": kept * results["ended"]["deltas"]["kib"] / 2**20,
        f"millions of players that {PARTITIONS} shards carry": PARTITIONS / _cores(redis_us),
    }
    return [[name, number(value)] for name, value in figures.items()]


def _cost(results, figure):
    """Among so many nodes, each seat is on its own: three more than at a one-node table."""
    one, two = (results["latency"][name][figure] for name in ("deltas", "two-nodes"))
    return one + (SEATS - 1) * max(0, two - one)


def _cores(microseconds):
    return _MOVES * microseconds / 1e6 / _HEADROOM
