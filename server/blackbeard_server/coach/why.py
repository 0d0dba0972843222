"""What was wrong with a card, where the trick on the table makes that plain."""

from blackbeard_protocol.cards import RANK
from blackbeard_protocol.review import Why
from blackbeard_server.bots.bits import BLACKBEARD, CODE, JOKERS, NATION_OF, PIRATES, Cards
from blackbeard_server.bots.position import Position

_HIGH = 11
_MUCH_HIGHER = 5
"""Across nations, a smaller gap in rank is seldom why one card is the better to be rid of."""


def why_of(position: Position, card: Cards, best: Cards) -> Why | None:
    trick = position.trick
    is_last = trick.played == position.rivals
    with_card, with_best = (trick.after(one, position.late_cannon_fire) for one in (card, best))
    may_take, best_may_take = with_card.top == card, with_best.top == best
    best_is_free = is_last and best_may_take and not with_best.points

    if best == BLACKBEARD:
        return None if best_may_take else "kept_blackbeard"
    if card == BLACKBEARD:
        return "exposed_blackbeard" if may_take else None
    if card & JOKERS:
        return "wasted_joker" if best_is_free or not best_may_take else None
    if best & NATION_OF[card] and not trick.led:
        return "led_high" if best < card else "kept_high_card"
    if trick.led and may_take and not best_may_take:
        return "could_duck"
    if best_is_free and not may_take:
        return "missed_free_trick"
    if best & NATION_OF[card]:
        return "kept_high_card" if best > card else None
    if best & JOKERS or may_take or best_may_take:
        return None
    # Neither can take the trick, so they differ only in what they leave in the hand.
    if best & PIRATES:
        return "kept_pirate"
    much_higher = RANK[CODE[best]] >= max(_HIGH, RANK[CODE[card]] + _MUCH_HIGHER)
    return "kept_high_card" if much_higher else None
