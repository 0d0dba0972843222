"""Records of games that were played with no server."""

from functools import partial

from blackbeard_server.table.play import end
from blackbeard_server.table.record import record_of
from tests.harness.table import Scene

SEED = "0123456789abcdef" * 4


def played(seats=4, rounds=2, cards=None, seed=SEED, **options):
    """A record as JSON values. With `cards`, the game is abandoned after that many."""
    scene = Scene.seated(0, empty=seats, seed=seed, rounds=rounds, **options)
    for seat in range(seats):
        scene.join(seat, entropy=f"é{seat}" if seat != 1 else None)
    for _ in range(60 * rounds if cards is None else cards):
        scene.play()
    scene.do(partial(end, reason="abandoned"))
    return record_of(scene.table).model_dump(mode="json")
