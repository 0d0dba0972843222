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


CONTENDERS = {
    "full": Contender("Blackbeard, full views", partial(Blackbeard, deltas=False)),
    "deltas": Contender("Blackbeard, deltas", partial(Blackbeard, deltas=True)),
    "compressed": Contender(
        "Blackbeard, deltas, compressed", partial(Blackbeard, deltas=True, compression=True)
    ),
    "two-nodes": Contender(
        "Blackbeard, deltas, seats on two nodes", partial(Blackbeard, deltas=True, nodes=2)
    ),
    "hurried": Contender("Blackbeard, its clock put forward", partial(Hurried, deltas=True)),
    "boardgame": Contender("boardgame.io", partial(Boardgame, patches=False)),
    "boardgame-patches": Contender("boardgame.io, `deltaState`", partial(Boardgame, patches=True)),
    "colyseus": Contender("Colyseus", Colyseus),
    "floor": Contender("`websockets` alone, no game", Floor),
}
