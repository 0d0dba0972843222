"""A set of cards as one integer, which is what makes the search affordable.

The Jokers have bits 0 and 1, and each rank has four bits above them. So the highest bit of any set
is its highest card, within a nation and in Cannon Fire alike, and any set fits a signed 64 bits.
"""

from collections.abc import Iterable

from blackbeard_protocol import cards
from blackbeard_protocol.cards import DECK, NATION, RANK, Card

Cards = int
"""A set of cards. One card is a set of one."""

_COLUMN = {"J1": 0, "J2": 1, "british": -2, "french": -1, "spanish": 0, "pirate": 1}

BIT: dict[Card, Cards] = {
    card: 1 << (4 * RANK[card] + _COLUMN[NATION[card] or card]) for card in DECK
}
CODE: dict[Cards, Card] = {bit: card for card, bit in BIT.items()}


def pack(codes: Iterable[Card]) -> Cards:
    return sum(map(BIT.__getitem__, codes))


def split(held: Cards) -> list[Cards]:
    """Each card of a set, lowest first."""
    return [bit for bit in _RISING if bit & held]


def highest(held: Cards) -> Cards:
    return 1 << (held.bit_length() - 1)


def lowest(held: Cards) -> Cards:
    return held & -held


_RISING = sorted(CODE)

EVERY_CARD = pack(DECK)
JOKERS = pack(cards.JOKERS)
BLACKBEARD = BIT[cards.BLACKBEARD]
OVER_BLACKBEARD = BIT["B14"] | BIT["B15"]
BRITISH, FRENCH, SPANISH, PIRATES = NATIONS = tuple(
    pack(card for card in DECK if NATION[card] == nation)
    for nation in ("british", "french", "spanish", "pirate")
)
CANNON_FIRE = EVERY_CARD & ~JOKERS
"""Stands where a nation would: the cards that can take the trick."""

NATION_OF: dict[Cards, Cards] = {bit: nation for nation in NATIONS for bit in split(nation)}
POINTS: dict[Cards, int] = {BIT[card]: points for card, points in cards.POINTS.items()}
UNDER: dict[Cards, Cards] = {
    bit: pack(card for card in DECK if 0 < RANK[card] < RANK[code]) for bit, code in CODE.items()
}
"""For each card, those of a lower rank, less the Jokers."""
