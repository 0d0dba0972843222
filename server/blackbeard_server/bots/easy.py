"""A beginner, who knows that low cards are safe and points are bad, and counts nothing."""

from random import Random

from blackbeard_protocol.cards import BLACKBEARD, JOKERS, NATION, POINTS, RANK, Card
from blackbeard_protocol.view import View, You

_SLIPS = 0.15
"""How often it plays without looking at the trick."""


def choose(view: View, you: You, chance: Random) -> Card:
    assert view.trick is not None
    trick = view.trick
    # Even a beginner keeps an eye on Blackbeard.
    harmless = [card for card in you.legal if card != BLACKBEARD] or you.legal
    plain = sorted((card for card in harmless if card not in JOKERS), key=RANK.__getitem__)
    jokers = [card for card in you.legal if card in JOKERS]
    if not plain:
        return (jokers or harmless)[0]
    if chance.random() < _SLIPS:
        return chance.choice(plain)
    if trick.nation is None:
        return chance.choice(plain[:3])
    if not trick.cannon_fire and all(NATION[card] != trick.nation for card in you.legal):
        return max(you.legal, key=lambda card: (POINTS[card], RANK[card]))
    top = max(RANK[c] for c in trick.cards if trick.cannon_fire or NATION[c] == trick.nation)
    if BLACKBEARD in you.legal and top > RANK[BLACKBEARD]:
        return BLACKBEARD
    if under := [card for card in plain if RANK[card] < top]:
        return chance.choice(under)
    # It spends a Joker on any trick that it might take, whatever the trick would cost.
    return (jokers or plain)[0]
