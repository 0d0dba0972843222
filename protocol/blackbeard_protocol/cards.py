"""The sixty cards. A card is its code: the nation's initial, then the rank."""

from typing import Literal

Card = str
Nation = Literal["british", "french", "spanish", "pirate"]

BLACKBEARD: Card = "B13"
JOKERS: tuple[Card, ...] = ("J1", "J2")

_INITIALS: dict[str, Nation] = {"B": "british", "F": "french", "S": "spanish", "P": "pirate"}

NATION: dict[Card, Nation | None] = {
    f"{initial}{rank}": nation
    for initial, nation in _INITIALS.items()
    for rank in range(1, 16)
    if rank != 7 or nation in ("british", "pirate")
} | dict.fromkeys(JOKERS)
"""Each card's nation; None for a Joker."""

RANK: dict[Card, int] = {card: int(card[1:]) if nation else 0 for card, nation in NATION.items()}
"""Each card's rank; 0 for a Joker."""

POINTS: dict[Card, int] = {
    card: 10 if card == BLACKBEARD else int(nation == "pirate") for card, nation in NATION.items()
}
"""What each card costs the seat that takes it."""

DECK: tuple[Card, ...] = tuple(NATION)
"""Every card, in the order that a hand is sorted in."""
