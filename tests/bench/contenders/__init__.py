"""The servers that are measured, by the names that `--contender` takes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.bench.contenders.base import Server
from tests.bench.contenders.blackbeard import Blackbeard
from tests.bench.contenders.boardgame import Boardgame
from tests.bench.contenders.colyseus import Colyseus
from tests.bench.contenders.floor import Floor
from tests.bench.contenders.hurried import Hurried


class Contender(NamedTuple):
    title: str
    make: Callable[[], Server]


def _ours(title, deltas=True, **options):
    return Contender(title, partial(Blackbeard, deltas=deltas, **options))


CONTENDERS = {
    "deltas": _ours("Blackbeard"),
    "full": _ours("Blackbeard, full views", deltas=False),
    "compressed": _ours("Blackbeard, compressed", compression=True),
    "two-nodes": _ours("two nodes", nodes=2),
    "two-nodes-hashed": _ours("two nodes, each table on one", nodes=2, hashed=True),
    "four-workers": _ours("four workers", workers=4),
    "released": _ours("the last release", released=True),
    "released-full": _ours("the last release, full views", deltas=False, released=True),
    "released-two-nodes": _ours("the last release, two nodes", nodes=2, released=True),
    "released-four-workers": _ours("the last release, four workers", workers=4, released=True),
    "hurried": Contender("Blackbeard, its clock put forward", partial(Hurried, deltas=True)),
    "boardgame": Contender("boardgame.io", partial(Boardgame, patches=False)),
    "boardgame-patches": Contender("boardgame.io, `deltaState`", partial(Boardgame, patches=True)),
    "colyseus": Contender("Colyseus", Colyseus),
    "floor": Contender("`websockets` alone, no game", Floor),
}
