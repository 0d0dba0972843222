"""A game's plays, packed into two bytes each, because every commit stores them all."""

from typing import NamedTuple

from blackbeard_protocol.cards import DECK, Card
from blackbeard_protocol.events import PlayedBy

# The order of these two is part of the stored format.
_CARDS = {card: number for number, card in enumerate(DECK)}
_CHOOSERS: tuple[PlayedBy, ...] = ("player", "bot", "timeout", "autopilot")


class Play(NamedTuple):
    seat: int
    card: Card
    by: PlayedBy


def pack(seat: int, card: Card, by: PlayedBy) -> bytes:
    return bytes((_CARDS[card], seat << 4 | _CHOOSERS.index(by)))


def play_at(history: bytes, turn: int) -> Play | None:
    if 2 * turn >= len(history):
        return None
    card, who = history[2 * turn : 2 * turn + 2]
    return Play(who >> 4, DECK[card], _CHOOSERS[who & 15])


def choosers(history: bytes) -> set[PlayedBy]:
    """Without unpacking each play."""
    return {_CHOOSERS[who & 15] for who in set(history[1::2])}


def plays(history: bytes) -> list[Play]:
    return [play for turn in range(len(history) // 2) if (play := play_at(history, turn))]
