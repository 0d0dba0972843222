"""Rules of thumb for one card. They count what is gone, and look no further than this trick.

`normal` plays by them, and `hard` runs them tens of thousands of times for a card, so they take
plain integers. Costs are in points; the constants were tuned by self-play.
"""

from blackbeard_server.bots.bits import (
    BIT,
    BLACKBEARD,
    BRITISH,
    CANNON_FIRE,
    JOKERS,
    NATIONS,
    PIRATES,
    UNDER,
    Cards,
    highest,
    lowest,
)

_OVER_BLACKBEARD = BIT["B14"] | BIT["B15"]
_CANNON_FIRE_STAKE = 2
_JOKER_WORTH = 1 / 8
"""For each card in the hand: the more tricks to come, the likelier a worse danger."""


def _lacks(seats: int, cards: int) -> float:
    """The chance that one of so many seats got none of so many cards."""
    return (1 - 1 / seats) ** cards if seats else 0


def _all_duck(seats: int, cards: int, lower: int) -> float:
    """The chance that each seat holds one of the `lower` cards, or none of the `cards` at all."""
    return (1 - _lacks(seats, lower) + _lacks(seats, cards)) ** seats


_LACKS = [[_lacks(seats, cards) for cards in range(60)] for seats in range(6)]
_ALL_DUCK = [
    [[_all_duck(seats, cards, lower) for lower in range(cards + 1)] for cards in range(60)]
    for seats in range(6)
]


def lead(hand: Cards, unseen: Cards, behind: int, rivals: int, nerve: float) -> Cards:
    """Opens the trick in the nation where that costs least.

    `behind` of the `rivals` have yet to play. `nerve` is what it will risk to be rid of a high
    card.
    """
    at_large = unseen & BLACKBEARD
    loot = behind * 1.5 if at_large else behind
    exposed = _OVER_BLACKBEARD if at_large else 0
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
            stake = _LACKS[rivals][count] * loot
            cost = 0.02 * mine.bit_count()  # A short nation is soon gone.
            if nation == BRITISH:
                if hand & (BLACKBEARD | exposed):
                    cost += 0.6  # Low British cards are guards.
                elif at_large:
                    cost -= 0.3  # Flush him out.
        if theirs & BLACKBEARD and not card & UNDER[BLACKBEARD]:
            stake += 10
        cost += _ALL_DUCK[rivals][count][(theirs & UNDER[card]).bit_count()] * (stake - nerve)
        if cost < least:
            least = cost
            best = highest(mine & ~exposed or card) if stake <= nerve else card
    if not best or (hand & JOKERS and least > hand.bit_count() * _JOKER_WORTH):
        return lowest(hand)
    return best


def follow(
    hand: Cards,
    unseen: Cards,
    led: Cards,
    top: Cards,
    points: int,
    behind: int,
    rivals: int,
    nerve: float,
) -> Cards:
    """Plays to a trick that `top` is taking, and that holds `points`."""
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
        threat = _LACKS[rivals][(unseen & led).bit_count()] * behind
        spare = mine & ~BLACKBEARD
        if behind and unseen & BLACKBEARD:
            threat *= 1.5
            spare &= ~_OVER_BLACKBEARD
        if spare and not points and threat <= nerve:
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
        if stake * _ALL_DUCK[behind][count][lower] > hand.bit_count() * _JOKER_WORTH:
            return lowest(hand)
    return card if behind else highest(mine & ~PIRATES or mine)


def _shed(choices: Cards, hand: Cards, unseen: Cards) -> Cards:
    """The most dangerous of the choices, none of which can take the trick."""
    if choices & BLACKBEARD:
        return BLACKBEARD
    if unseen & BLACKBEARD and choices & _OVER_BLACKBEARD:
        return highest(choices & _OVER_BLACKBEARD)
    most, best = 0.0, choices & -choices
    for nation in NATIONS:
        if mine := choices & nation:
            width = mine.bit_length()
            danger: float = (width - 1) >> 2  # Its highest rank.
            if nation == PIRATES:
                danger += 1
            elif unseen & nation:
                danger += 8 / (hand & nation).bit_count()  # With few guards, it is soon forced.
            if danger > most:
                most, best = danger, 1 << (width - 1)
    return best
