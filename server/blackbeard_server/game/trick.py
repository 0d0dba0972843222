"""One trick: what may be played to it, and who takes it."""

from collections.abc import Sequence

from msgspec import Struct

from blackbeard_protocol.cards import JOKERS, NATION, POINTS, RANK, Card, Nation
from blackbeard_server.game.rules import Rules

_IS_OF = {
    nation: {card for card in NATION if NATION[card] == nation}.__contains__
    for nation in set(NATION.values())
}
"""Tells a card of each nation; under None, a Joker."""


class TakenTrick(Struct, frozen=True, array_like=True, gc=False):
    leader: int
    cards: tuple[Card, ...]
    taker: int
    points: int


def nation_led(trick: Sequence[Card]) -> Nation | None:
    """The nation of the first card that is no Joker."""
    for card in trick:
        if nation := NATION[card]:
            return nation
    return None


def is_cannon_fire(trick: Sequence[Card], rules: Rules) -> bool:
    if nation_led(trick) != "pirate":
        return False
    return trick[0] not in JOKERS or rules.joker_then_pirate == "cannon_fire"


def legal_cards(hand: Sequence[Card], trick: Sequence[Card], rules: Rules) -> list[Card]:
    nation = nation_led(trick)
    if nation is None or is_cannon_fire(trick, rules):
        return list(hand)
    following = list(filter(_IS_OF[nation], hand))
    if not following:
        return list(hand)
    return following + list(filter(_IS_OF[None], hand))


def taking_card(trick: Sequence[Card], rules: Rules) -> Card:
    if is_cannon_fire(trick, rules):
        # max keeps the first of equals, and the later card must win. Jokers rank 0.
        return max(reversed(trick), key=RANK.__getitem__)
    nation = nation_led(trick)
    return max([card for card in trick if NATION[card] == nation], key=RANK.__getitem__)


def take(leader: int, trick: tuple[Card, ...], rules: Rules) -> TakenTrick:
    """Settles a trick to which every seat has played."""
    taker = (leader + trick.index(taking_card(trick, rules))) % len(trick)
    return TakenTrick(leader, trick, taker, sum([POINTS[card] for card in trick]))
