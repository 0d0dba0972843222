"""Bots as users write them, sound and faulty."""

import asyncio
import os
import random

from blackbeard_protocol.cards import DECK, RANK


def lowest(view, you):
    return min(you.legal, key=RANK.get)


async def lowest_in_time(view, you):
    await asyncio.sleep(0)
    return lowest(view, you)


def lowest_and_loud(view, you):
    print("thinking")
    return lowest(view, you)


def counter(view, you):
    """Leans on the types and the fields of both arguments."""
    gone = {card for trick in [*view.tricks, view.trick] for card in trick.cards}
    assert len(set(DECK) - gone) == sum(view.cards_left)
    assert view.turn.seat == you.seat
    assert view.seats[you.seat].bot is None
    return lowest(view, you)


def gambler(view, you):
    return random.choice(you.legal)


def raises(view, you):
    return you.legal[len(view.tricks) * 100]


def revokes(view, you):
    card = next((card for card in you.hand if card not in you.legal), you.legal[0])
    you.legal.append(card)
    return card


def forgets(view, you):
    pass


def dies(view, you):
    os._exit(1)
