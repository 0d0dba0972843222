"""Guesses at the hidden hands that fit all that a seat has seen."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from blackbeard_server.bots.bits import Cards, split
from blackbeard_server.bots.position import Position


class Guesser:
    def __init__(self, position: Position, lacking: Sequence[Cards], chance: Random) -> None:
        self._position = position
        self._chance = chance
        rivals = [seat for seat in range(len(lacking)) if seat != position.seat]
        by_holders: dict[tuple[int, ...], list[Cards]] = defaultdict(list)
        for card in split(position.unseen):
            by_holders[tuple(seat for seat in rivals if not card & lacking[seat])].append(card)
        # Cards that few seats can hold go first, while those seats still have room.
        self._lots = sorted(by_holders.items(), key=lambda lot: len(lot[0]))

    def deal(self) -> list[Cards] | None:
        """Every seat's hand, or None if this try left some card with nowhere to go."""
        position = self._position
        hands = [0] * len(position.cards_left)
        hands[position.seat] = position.hand
        for holders, cards in self._lots:
            places: list[int] = []
            for seat in holders:
                places += [seat] * (position.cards_left[seat] - hands[seat].bit_count())
            if len(places) < len(cards):
                return None
            for seat, card in zip(self._chance.sample(places, len(cards)), cards, strict=True):
                hands[seat] |= card
        return hands
