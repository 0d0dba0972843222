"""A sound club player. It counts the cards that are gone, and looks no further than this trick."""

from blackbeard_server.bots.bits import (
    BLACKBEARD,
    CANNON_FIRE,
    JOKERS,
    NATIONS,
    UNDER,
    Cards,
    highest,
    lowest,
)
from blackbeard_server.bots.position import Position


def choose(position: Position) -> Cards:
    hand, unseen, trick = position.hand, position.unseen, position.trick
    plain = hand & ~JOKERS
    if not plain:
        return lowest(hand)
    if not trick.led:
        live = sum(nation for nation in NATIONS if nation & unseen)
        return lowest(plain & live & ~BLACKBEARD or plain)
    following = hand & trick.led
    if not following:
        return hand & BLACKBEARD or highest(plain)
    if under := following & UNDER[trick.top]:
        return under & BLACKBEARD or highest(under)
    if hand & JOKERS and (trick.points or trick.led == CANNON_FIRE or following == BLACKBEARD):
        return lowest(hand)
    return lowest(following & ~BLACKBEARD or following)
