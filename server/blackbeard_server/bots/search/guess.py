"""Guesses at the hidden hands and at each rival's style, from the cards that they chose."""

from math import exp

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from blackbeard_server.bots.bits import NATIONS, split
from blackbeard_server.bots.hard import Question
from blackbeard_server.bots.search.compiled import bit_of, cached, lowest
from blackbeard_server.bots.search.playouts import Grid
from blackbeard_server.bots.search.scene import Scene, after, legal
from blackbeard_server.bots.search.styles import OWN, Weights, appeal

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_BITS = np.arange(62)
_NEVER = 1e-30
"""Not zero, so that a shuffle can find its way out of a deal that is impossible."""
_WHIM = 0.03
"""Any legal card is given this much chance, since no style is anyone's exactly."""
_SETTLING = 50
"""Shuffles that are thrown away, while the cards find places where they can be."""


class Guesser:
    def __init__(self, weights: Weights, question: Question, chance: Generator) -> None:
        self._weights, self._hand, self._chance = weights, question.hand, chance
        seats, plays = len(question.totals), question.plays
        self._start = start = Scene(seats, question.late_cannon_fire, question.leader, seats - 1)
        self._plays = np.array(plays, np.int64)
        self._players: list[int] = []
        self.scene = scene = start
        for card in plays:
            self._players.append(scene.seat)
            self.scene = scene = after(scene, card)
        self._rivals = [seat for seat in range(seats) if seat != scene.seat]
        self._cards = np.array(split(scene.held ^ question.hand), np.int64)
        left = [60 // seats - self._players.count(seat) for seat in self._rivals]
        self._holders = np.repeat(self._rivals, left)
        self.lacking = [
            sum(nation for at, nation in enumerate(NATIONS) if scene.voids >> 8 * at + seat & 1)
            for seat in range(seats)
        ]
        self._odds = np.where(np.array(self.lacking)[:, None] >> _BITS & 1, _NEVER, 1.0)
        self._styles = np.full((seats, len(weights)), 1 / len(weights))

    def deal(self, count: int) -> tuple[Grid, Grid]:
        """Every seat's hand, and its style."""
        deals = _shuffle(self._cards, self._holders, self._odds, _SETTLING + count, self._chance)
        deals = deals[_SETTLING:]
        deals[:, self.scene.seat] = self._hand
        styles = np.full_like(deals, OWN)
        for seat in self._rivals:
            styles[:, seat] = self._chance.choice(len(self._weights), count, p=self._styles[seat])
        return deals, styles

    def read_plays(self, count: int) -> None:
        """Makes a card likelier in a hand if that seat's plays make more sense with it there.

        Each play is taken as evidence by itself, over `count` deals.
        """
        deals, styles = self.deal(count)
        dealt = deals.copy()
        for seat, card in zip(self._players, self._plays, strict=True):
            dealt[:, seat] |= card
        chances = _chances(self._weights, self._start, self._plays, dealt, styles, self.scene.seat)
        for seat in self._rivals:
            own = chances[:, np.equal(self._players, seat)]
            self._styles[seat] *= _evidence(styles[:, [seat]] == range(len(self._weights)), own)
            self._styles[seat] /= self._styles[seat].sum()
            holds, trust = deals[:, [seat]] >> _BITS & 1, self._styles[seat, styles[:, [seat]]]
            self._odds[seat] *= _evidence(holds * trust, own) / _evidence((1 - holds) * trust, own)


def _evidence(cases: NDArray[np.number], chances: Floats) -> Floats:
    """For each column of `cases`, which weighs the deals, the chance of all the plays."""
    cases = cases / (cases.max() or 1)
    # Two average deals are added, so that a rare case is not judged by luck.
    sums = np.einsum("dc,dp->cp", cases, chances) + 2 * chances.mean(axis=0)
    product: Floats = (sums / (cases.sum(axis=0)[:, None] + 2)).prod(axis=1)
    return product


@cached
def _shuffle(cards: Ints, holders: Ints, odds: Floats, count: int, chance: Generator) -> Grid:
    """Deals `cards[i]` to `holders[i]` as often as its odds there deserve: Metropolis's method."""
    deals = np.zeros((count, len(odds)), np.int64)
    places = len(cards)
    for deal in range(count):
        for one in range(places):
            # Three cards move round, as voids can leave no two that could swap.
            two, three = int(chance.random() * places), int(chance.random() * places)
            if three == two:
                three = one
            if two == one:
                continue
            a, b, c = cards[one], cards[two], cards[three]
            gain = odds[holders[two], bit_of(a)] / odds[holders[two], bit_of(b)]
            gain *= odds[holders[three], bit_of(b)] / odds[holders[three], bit_of(c)]
            gain *= odds[holders[one], bit_of(c)] / odds[holders[one], bit_of(a)]
            if chance.random() < gain:
                cards[one], cards[two], cards[three] = c, a, b
        for place in range(places):
            deals[deal, holders[place]] |= cards[place]
    return deals


@cached
def _chances(
    weights: Weights, start: Scene, plays: Ints, dealt: Grid, styles: Grid, skipped: int
) -> Floats:
    """By deal and play: the chance that its seat, with that hand and style, would make it."""
    chances = np.ones((len(dealt), len(plays)))
    scene = start
    for play in range(len(plays)):
        for deal in range(len(dealt) if scene.seat != skipped else 0):
            hand, style = dealt[deal, scene.seat] & scene.held, styles[deal, scene.seat]
            cards, chosen, total = legal(scene, hand), 0.0, 0.0
            while cards:
                card = lowest(cards)
                cards ^= card
                odds = exp(appeal(weights, style, scene, hand, card))
                total += odds
                chosen += odds * (card == plays[play])
            chances[deal, play] = _WHIM + chosen / total
        scene = after(scene, plays[play])
    return chances
