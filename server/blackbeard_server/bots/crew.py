"""The bots as a server calls on them."""

from random import Random

from blackbeard_protocol.cards import Card
from blackbeard_protocol.view import View, You
from blackbeard_server.bots import easy, normal
from blackbeard_server.bots.bits import CODE
from blackbeard_server.bots.position import Position


class Crew:
    def __init__(self, workers: int) -> None:
        self._workers = workers

    async def choose(
        self, level: str, view: View, you: You, seed: int, repeatable: bool = False
    ) -> Card:
        if level == "easy":
            return easy.choose(view, you, Random(seed))
        return CODE[normal.choose(Position.read(view, you))]

    def close(self) -> None:
        pass
