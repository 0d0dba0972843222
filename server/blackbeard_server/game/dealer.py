"""The verifiable deal. docs/players/records.md specifies it for other languages."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from blackbeard_protocol.cards import DECK, Card

Hands = tuple[tuple[Card, ...], ...]

_SORT_ORDER = {card: place for place, card in enumerate(DECK)}


def hash_seed(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def sort_hand(cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_SORT_ORDER.__getitem__))


class Dealer(Struct, frozen=True, omit_defaults=True):
    """All of one game's chance."""

    seats: int
    key: str
    stacked: tuple[Hands, ...] = ()
    """Hands chosen for the first rounds, in place of the shuffle."""

    @classmethod
    def from_seed(
        cls, seed: str, entropy: Sequence[str], stacked: tuple[Hands, ...] = ()
    ) -> "Dealer":
        """`entropy` has a string for each seat."""
        # Hashing each part first keeps one seat's text from running into the next.
        key = hash_seed(":".join(hash_seed(part) for part in (f"deal:{seed}", *entropy)))
        return cls(len(entropy), key, stacked)

    def first_leader(self) -> int:
        return min(range(self.seats), key=lambda seat: self._lot(f"leader:{seat}"))

    def deal(self, round_number: int) -> Hands:
        if round_number <= len(self.stacked):
            return tuple(sort_hand(hand) for hand in self.stacked[round_number - 1])
        # Sorting by independent 256-bit lots makes every order equally likely.
        deck = sorted(DECK, key=lambda card: self._lot(f"{round_number}:{card}"))
        return tuple(sort_hand(deck[seat :: self.seats]) for seat in range(self.seats))

    def _lot(self, label: str) -> bytes:
        return sha256(f"{self.key}:{label}".encode()).digest()
