"""A sound club player. It counts what is gone, looks no further than this trick, and never gambles.

Costs are in points; the constants were tuned by self-play.
"""

from blackbeard_server.bots.bits import (
    BLACKBEARD,
    BRITISH,
    CANNON_FIRE,
    JOKERS,
    NATIONS,
    OVER_BLACKBEARD,
    PIRATES,
    UNDER,
    Cards,
    highest,
    lowest,
)
from blackbeard_server.bots.position import Position, Trick

_CANNON_FIRE_STAKE = 2
_JOKER_WORTH = 1 / 8
"""For each card in the hand: the more tricks to come, the likelier a worse danger."""


def _lacks(seats: int, cards: int) -> float:
    """The chance that one of so many seats got none of so many cards."""
    return (1 - 1 / seats) ** cards if seats else 0


def _all_duck(seats: int, cards: int, lower: int) -> float:
    """The chance that each seat holds one of the `lower` cards, or none of the `cards` at all."""
    return (1 - _lacks(seats, lower) + _lacks(seats, cards)) ** seats


def choose(position: Position) -> Cards:
    hand, unseen, rivals, trick = position.hand, position.unseen, position.rivals, position.trick
    if not trick.led:
        return _lead(hand, unseen, rivals - trick.played, rivals)
    return _follow(hand, unseen, trick, rivals)


def _lead(hand: Cards, unseen: Cards, behind: int, rivals: int) -> Cards:
    """Opens the trick in the nation where that costs least. `behind` have yet to play."""
    at_large = unseen & BLACKBEARD
    loot = behind * 1.5 if at_large else behind
    exposed = OVER_BLACKBEARD if at_large else 0
    least, best = 99.0, 0
    for nation in NATIONS:
        mine = hand & nation & ~BLACKBEARD
        if not mine:
            continue
        card = mine & -mine
        if nation == PIRATES:
            theirs = unseen & CANNON_FIRE
            count = theirs.bit_count()
            stake: float = _CANNON_FIRE_STAKE
            cost = 0.3
        else:
            theirs = unseen & nation
            count = theirs.bit_count()
            stake = _lacks(rivals, count) * loot
            cost = 0.02 * mine.bit_count()  # A short nation is soon gone.
            if nation == BRITISH:
                if hand & (BLACKBEARD | exposed):
                    cost += 0.6  # Low British cards are guards.
                elif at_large:
                    cost -= 0.3  # Flush him out.
        if theirs & BLACKBEARD and not card & UNDER[BLACKBEARD]:
            stake += 10
        cost += _all_duck(rivals, count, (theirs & UNDER[card]).bit_count()) * stake
        if cost < least:
            least = cost
            best = card if stake else highest(mine & ~exposed or card)
    if not best or (hand & JOKERS and least > hand.bit_count() * _JOKER_WORTH):
        return lowest(hand)
    return best


def _follow(hand: Cards, unseen: Cards, trick: Trick, rivals: int) -> Cards:
    played, led, top, points = trick
    behind = rivals - played
    mine = hand & led
    if not mine:
        return _shed(hand, hand, unseen)
    under = mine & UNDER[top]
    if under & BLACKBEARD:
        return BLACKBEARD
    if led == CANNON_FIRE:
        if under:
            return _shed(under, hand, unseen)
        threat = behind / 2
    else:
        threat = _lacks(rivals, (unseen & led).bit_count()) * behind
        spare = mine & ~BLACKBEARD
        if behind and unseen & BLACKBEARD:
            threat *= 1.5
            spare &= ~OVER_BLACKBEARD
        if spare and not points and not threat:
            return highest(spare)
        if under:
            return highest(under)

    # It cannot duck.
    mine = mine & ~BLACKBEARD or mine
    card = lowest(mine)
    if hand & JOKERS:
        theirs = unseen & led
        stake = points + threat
        if card == BLACKBEARD:
            stake += 10
        elif behind and theirs & BLACKBEARD and not card & UNDER[BLACKBEARD]:
            stake += 5
        count = theirs.bit_count() * behind // rivals
        lower = (theirs & UNDER[card]).bit_count() * behind // rivals
        if stake * _all_duck(behind, count, lower) > hand.bit_count() * _JOKER_WORTH:
            return lowest(hand)
    return card if behind else highest(mine & ~PIRATES or mine)


def _shed(choices: Cards, hand: Cards, unseen: Cards) -> Cards:
    """The most dangerous of the choices, none of which can take the trick."""
    if choices & BLACKBEARD:
        return BLACKBEARD
    if unseen & BLACKBEARD and choices & OVER_BLACKBEARD:
        return highest(choices & OVER_BLACKBEARD)
    most, best = 0.0, choices & -choices
    for nation in NATIONS:
        if mine := choices & nation:
            width = mine.bit_length()
            danger: float = (width + 1) >> 2  # Its highest rank.
            if nation == PIRATES:
                danger += 1
            elif unseen & nation:
                danger += 8 / (hand & nation).bit_count()  # With few guards, it is soon forced.
            if danger > most:
                most, best = danger, 1 << (width - 1)
    return best
