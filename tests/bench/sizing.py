"""What a deployment needs, worked out on paper from the measured costs."""

import math

from blackbeard_server.support.settings import Settings
from tests.bench.contenders.base import SEATS
from tests.bench.contenders.blackbeard import CARDS_A_ROUND
from tests.bench.report import markdown, number

_PLAYERS_A_DAY = (1000, 100_000, 10_000_000)
_GAMES_EACH = 2
_PEAK = 4
"""Times the mean load."""
_DAY = 24 * 3600
_SECONDS_A_CARD = 3
_CARDS_A_GAME = 6 * CARDS_A_ROUND
_HEADROOM = 0.6
"""How much of its core a node or a shard is planned to use."""


def sizing_table(results):
    try:
        columns = [_figures(results, players) for players in _PLAYERS_A_DAY]
    except KeyError:  # Not every scenario that it needs was run.
        return ""
    rows = [[name, *(number(column[name]) for column in columns)] for name in columns[0]]
    return f"### Sizing\n\n{markdown(['players a day', *map(number, _PLAYERS_A_DAY)], rows)}"


def _figures(results, players):
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    games = players * _GAMES_EACH / SEATS
    moves = games * _CARDS_A_GAME / _DAY * _PEAK
    at_once = moves * _SECONDS_A_CARD * SEATS
    one, two = (results["latency"][name] for name in ("deltas", "two-nodes"))

    def cores(figure):
        """With several nodes, each seat is taken to be on its own."""
        several = moves * one["server_us"] / 1e6 > _HEADROOM
        cost = one[figure] + several * (SEATS - 1) * max(0, two[figure] - one[figure])
        return moves * cost / 1e6 / _HEADROOM

    nodes = math.ceil(max(cores("server_us"), at_once / defaults["connections_per_node"]))
    memory, ended = results["memory"]["deltas"], results["ended"]["deltas"]
    week = games * defaults["retention_seconds"] / _DAY * (ended["kib"] + ended["notices_kib"])
    hour = games * (_PEAK / 24 * ended["kib"] + 2 * ended["notices_kib"])
    return {
        "players at once, at the peak": at_once,
        "moves a second": moves,
        "nodes, of one core each": nodes,
        "memory a node, MiB": memory["before_mib"] + memory["each_kib"] * at_once / nodes / 1024,
        "traffic to players, Mbit/s": moves * results["flat-out"]["deltas"]["bytes"] * 8 / 1e6,
        "Redis shards, without replicas": math.ceil(cores("redis_us")),
        "Redis for games in play, MiB": memory["redis_kib"] * at_once / 1024,
        "Redis for ended games kept seven days, MiB": week / 1024,
        "or kept an hour, with their notices two days, MiB": hour / 1024,
    }
