"""Each level as a plain function, which does its thinking in the caller's process."""

from collections.abc import Callable
from random import Random

from blackbeard_protocol.cards import Card
from blackbeard_protocol.view import View, You
from blackbeard_server.bots import easy, hard, normal
from blackbeard_server.bots.bits import CODE
from blackbeard_server.bots.position import Position

SeededBot = Callable[[View, You, int], Card]


def _easy(view: View, you: You, seed: int) -> Card:
    return easy.choose(view, you, Random(seed))


def _normal(view: View, you: You, seed: int) -> Card:
    return CODE[normal.choose(Position.read(view, you))]


def _hard(view: View, you: You, seed: int) -> Card:
    return CODE[hard.choose(hard.Question.read(view, you), seed)]


LEVELS: dict[str, SeededBot] = {"easy": _easy, "normal": _normal, "hard": _hard}
