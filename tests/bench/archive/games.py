"""Rated six-round games of four people, as large as real ones."""

import secrets
from functools import cache
from random import Random

from msgspec.structs import replace

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.live_tables.ids import new_seed, new_table_id
from blackbeard_server.store.tables import timeline
from blackbeard_server.table.opening import open_table
from blackbeard_server.table.play import begin
from blackbeard_server.table.rating import NEWCOMER
from blackbeard_server.table.state import LobbyTerms, Player, Seat
from blackbeard_server.table.timeline import Item
from tests.harness.table import START, Scene, person
from tests.players.games import copy_for

_PATTERNS = 10


@cache
def _pattern(number):
    luck = Random(number)
    seats = tuple(
        Seat(replace(person(n), skill=NEWCOMER), entropy=secrets.token_hex(16), nodes=("node",))
        for n in range(4)
    )
    table = open_table("TABLE", new_seed(), START, OptionsRequest(rounds=6), ())
    scene = Scene(begin(replace(table, seats=seats, quick=True), START).table)
    scene.watching = {seat.player.id for seat in seats}
    while scene.table.status == "playing":
        scene.now += luck.randint(500, 8000)
        scene.play()
    return replace(scene.table, seats=tuple(replace(s, nodes=()) for s in scene.table.seats))


def member(lobby_id, number):
    id = "u_" + Random(number).randbytes(12).hex()
    return Player(id, f"Anne Bonny {number}", lobby_id, f"member-{number}", skill=NEWCOMER)


def game(number, players, ended_at):
    table = copy_for(_pattern(number % _PATTERNS), players, new_table_id(), ended_at)
    terms = LobbyTerms(players[0].lobby, "autopilot", f'{{"match":{number}}}')
    return replace(table, quick=False, terms=terms, notices=())


def story(table):
    """A timeline in which each seat comes, drops out once, and goes."""
    luck, kinds = Random(table.id), ["joined", *["connected", "disconnected"] * 2]
    items = [Item(kind, seat) for kind in kinds for seat in range(4)]
    times = sorted(luck.randint(table.created_at, table.since) for _ in items)
    return "".join(timeline.pack([item], at) for item, at in zip(items, times, strict=True))
