"""A sound club player: it plays by the rules of thumb, and never gambles."""

from blackbeard_server.bots import tactics
from blackbeard_server.bots.bits import Cards
from blackbeard_server.bots.position import Position


def choose(position: Position, nerve: float = 0) -> Cards:
    hand, unseen = position.hand, position.unseen
    played, led, top, _, points = position.trick
    rivals = len(position.cards_left) - 1
    if not led:
        return tactics.lead(hand, unseen, rivals - played, rivals, nerve)
    return tactics.follow(hand, unseen, led, top, points, rivals - played, rivals, nerve)
