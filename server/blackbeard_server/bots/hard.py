"""A search: it tries each card on many guesses at the hidden hands, and plays the round out."""

from collections.abc import Sequence
from math import inf
from random import Random
from time import monotonic

from blackbeard_server.bots import normal
from blackbeard_server.bots.bits import (
    BLACKBEARD,
    CANNON_FIRE,
    JOKERS,
    NATION_OF,
    PIRATES,
    POINTS,
    UNDER,
    Cards,
    split,
)
from blackbeard_server.bots.guess import Guesser
from blackbeard_server.bots.position import Position
from blackbeard_server.bots.tactics import follow, lead

WORK = 80_000
"""Cards dealt or played in thought for one real card: about 100 ms of CPU."""

NERVE = 1
"""Playouts risk a point to be rid of a high card, which does better than `normal`'s caution."""

_POINT_CARDS = PIRATES | BLACKBEARD


def choose(position: Position, lacking: Sequence[Cards], seed: int, deadline: float = inf) -> Cards:
    """The card that costs least. Unless `deadline` cuts it short, the seed alone decides.

    It does the same work for a forced card, so that its speed tells nothing.
    """
    instinct = normal.choose(position, NERVE)
    costs = dict.fromkeys(_unlike_cards(position, instinct), 0)
    guesser = Guesser(position, lacking, Random(seed))
    cards_out = (position.hand | position.unseen).bit_count()
    # Each heat drops the worse half, so most of the work goes into telling the best apart.
    heats = (len(costs) - 1).bit_length() or 1
    deals = 0
    for _ in range(heats):
        for _ in range(WORK // heats // (cards_out * (len(costs) + 1))):
            if monotonic() > deadline:
                break
            if hands := guesser.deal():
                deals += 1
                for card in costs:
                    costs[card] += play_out(position, hands, card)
        # Another card must beat instinct by more than a lucky deal or two.
        doubt = max(deals, 1) ** 0.5
        ranked = sorted(costs, key=lambda card: costs[card] - (card == instinct) * doubt)
        costs = {card: costs[card] for card in ranked[: (len(ranked) + 1) // 2]}
    return next(iter(costs))


def obvious_card(position: Position) -> Cards | None:
    """What `choose` would play, if no search could change it."""
    instinct = normal.choose(position, NERVE)
    at_stake = position.trick.points or (position.hand | position.unseen) & _POINT_CARDS
    return None if at_stake and len(_unlike_cards(position, instinct)) > 1 else instinct


def _unlike_cards(position: Position, favourite: Cards) -> list[Cards]:
    """The legal cards, with only one of any run that would fare alike: the favourite or the top."""
    theirs = position.unseen | position.trick.top
    runs = {}
    for card in [*split(position.legal), favourite]:
        nation = NATION_OF.get(card, 0)
        fires = position.trick.led == CANNON_FIRE or (nation == PIRATES and not position.trick.led)
        beaten = theirs & UNDER[card] & (CANNON_FIRE if fires else nation)
        runs[nation, beaten, POINTS[card]] = card
    return list(runs.values())


def play_out(position: Position, deal: Sequence[Cards], card: Cards) -> int:
    """The points that the seat takes in the rest of the round, if it plays `card`.

    Each seat plays by the rules of thumb, from its own hand alone. This is the inner loop, so it
    settles tricks in line and not with `Trick.after`.
    """
    hands = list(deal)
    rivals = len(hands) - 1
    me = seat = position.seat
    played, led, top, taker, points = position.trick
    behind = rivals - played
    in_hands = position.hand | position.unseen
    cost = 0
    while True:
        hands[seat] ^= card
        in_hands ^= card
        points += POINTS[card]
        if card & led:
            if card > top or not card & UNDER[top]:
                top, taker = card, seat
        elif not led and not card & JOKERS:
            fires = card & PIRATES and (position.late_cannon_fire or behind == rivals)
            led, top, taker = CANNON_FIRE if fires else NATION_OF[card], card, seat
        if behind:
            behind -= 1
            seat = seat + 1 if seat < rivals else 0
        else:
            if taker == me:
                cost += points
            if not in_hands & _POINT_CARDS:
                return cost
            seat, behind, led, points = taker, rivals, 0, 0
        hand = hands[seat]
        if led:
            card = follow(hand, in_hands ^ hand, led, top, points, behind, rivals, NERVE)
        else:
            card = lead(hand, in_hands ^ hand, behind, rivals, NERVE)
