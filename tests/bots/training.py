"""Learns the weights of the styles that `hard` thinks with, and writes them to `styles.json`.

Run `python -m tests.bots.training` after changing a trait. It is seeded.
"""

import json
from random import Random

import numpy as np

from blackbeard_server.bots.bits import BIT, CODE, JOKERS, pack, split
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.search import styles
from blackbeard_server.bots.search.compiled import compiled, lowest, size
from blackbeard_server.bots.search.playouts import play_out
from blackbeard_server.bots.search.scene import Scene, after, led_with
from blackbeard_server.bots.search.styles import OWN, appeal, favourite, is_taking, shortlist
from blackbeard_server.bots.search.traits import (
    MOMENTS,
    OF_JOKER,
    OF_RIDDANCE,
    TRAITS,
    moment_of,
    of_joker,
    of_riddance,
    of_risk,
)
from blackbeard_server.table.play import play_card
from tests.bots.positions import new_table, seen
from tests.bots.rivals import voider

TEACHERS = {
    "normal": LEVELS["normal"],
    "voider": lambda view, you, _: voider(view, you),
    "easy": LEVELS["easy"],
}
"""`rivals.counter` is left out on purpose, to show how `hard` does against a true stranger."""

SIZES = (3, 4, 4, 4, 5, 6)
WATCHED_ROUNDS = 900
STEPS, ROUNDS_A_STEP = 160, 600
TEMPERATURE = 0.1
"""In points: the own style plays a card that costs this much more e times less often."""


@compiled
def traits_of(scene, hand, card):
    """By moment and trait."""
    traits = np.zeros((4, TRAITS))
    row = traits[moment_of(scene, hand)]
    if card & JOKERS:
        for place, trait in enumerate(of_joker(scene, hand)):
            row[place] = trait
        return traits
    for place, trait in enumerate(of_riddance(scene, hand, card)):
        row[OF_JOKER + place] = trait
    if is_taking(scene, card):
        for place, trait in enumerate(of_risk(scene, hand, card, led_with(scene, card))):
            row[OF_JOKER + OF_RIDDANCE + place] = trait
    return traits


def watch():
    """By teacher and moment: the traits of the legal cards at each choice, the chosen one first."""
    chance = Random(1)
    choices = {name: [[] for _ in MOMENTS] for name in TEACHERS}
    for number in range(WATCHED_ROUNDS):
        seats = SIZES[number % len(SIZES)]
        table = new_table(seats, seed=f"training:{number}")
        scene = Scene(seats, True, table.game.leader, seats - 1)
        names = chance.choices(list(TEACHERS), k=seats)
        while table.status == "playing":
            view, you = seen(table)
            card = BIT[TEACHERS[names[you.seat]](view, you, chance.getrandbits(32))]
            if others := split(pack(you.legal) ^ card):
                rows = np.array([traits_of(scene, pack(you.hand), c) for c in (card, *others)])
                moment = np.abs(rows[0]).sum(axis=1).argmax()
                choices[names[you.seat]][moment].append(rows[:, moment])
            table, scene = play_card(table, 0, CODE[card], "bot").table, after(scene, card)
    return choices


def imitate(choices):
    """The weights that make those choices likeliest, by Newton's method with a ridge."""
    rows, lengths = np.concatenate(choices), [len(choice) for choice in choices]
    starts = np.cumsum([0, *lengths[:-1]])
    weights = np.zeros(TRAITS)
    for _ in range(25):
        odds = np.exp(rows @ weights)
        weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), lengths))[:, None]
        means = np.add.reduceat(weighted, starts)
        slope = (rows[starts] - means).sum(axis=0) - weights / 2
        curve = rows.T @ weighted - means.T @ means + np.eye(TRAITS) / 2
        weights += np.linalg.solve(curve, slope) / 2
    return weights


@compiled
def practise(weights, start, deal, seated, slope, curve):
    """Plays a round. At each choice of the own style, it plays every card on the shortlist out,
    and adds to the least-squares fit of a card's appeal to what that card cost."""
    scene = start
    while scene.held:
        seat = scene.seat
        hand = deal[0, seat] & scene.held
        cards = shortlist(scene, hand)
        if seated[0, seat] == OWN and size(cards) > 1:
            moment, count = moment_of(scene, hand), size(cards)
            rows, likings, costs = np.empty((count, TRAITS)), np.empty(count), np.empty(count)
            for place in range(count):
                card = lowest(cards)
                cards ^= card
                traits = traits_of(scene, hand, card)
                for trait in range(TRAITS):
                    rows[place, trait] = traits[moment, trait]
                likings[place] = appeal(weights, OWN, scene, hand, card)
                costs[place] = play_out(weights, scene, deal, seated, card)[0, seat]
            _add(rows, likings, costs, slope[moment], curve[moment])
        scene = after(scene, favourite(weights, seated[0, seat], scene, hand))
    return scene.taken


@compiled
def _add(rows, likings, costs, slope, curve):
    """A card counts by how likely it is to be played, which makes the step a natural gradient."""
    odds = np.exp(likings - likings.max())
    odds /= odds.sum()
    for one in range(len(odds)):
        for other in range(one):
            share = odds[one] * odds[other]
            if share < 1e-4:
                continue
            error = (costs[other] - costs[one]) / TEMPERATURE - likings[one] + likings[other]
            gap = rows[one] - rows[other]
            for i in range(TRAITS):
                slope[i] += share * error * gap[i]
                for j in range(TRAITS):
                    curve[i, j] += share * gap[i] * gap[j]


def improve(weights):
    """Improves the own style in play against all the styles."""
    chance, deck = np.random.default_rng(1), np.array(sorted(CODE))
    for step in range(STEPS):
        slope, curve = np.zeros((4, TRAITS)), np.zeros((4, TRAITS, TRAITS)) + np.eye(TRAITS) / 10
        for seats in chance.choice(SIZES, ROUNDS_A_STEP).tolist():
            deal = chance.permutation(deck).reshape(1, seats, -1).sum(axis=2)
            seated = chance.integers(len(weights), size=(1, seats))
            seated[0, chance.integers(seats)] = OWN
            practise(weights, Scene(seats, True, 0, seats - 1), deal, seated, slope, curve)
        weights[OWN] += np.linalg.solve(curve, slope[..., None])[..., 0] * 1.5 / (step + 30)


def save(weights):
    named = zip(("own", *TEACHERS), weights.round(2).tolist(), strict=True)
    styles.FILE.write_text(json.dumps(dict(named)).replace("], ", "],\n") + "\n")


def main():
    learnt = [[imitate(moment) for moment in choices] for choices in watch().values()]
    weights = np.array([learnt[0], *learnt])
    improve(weights)
    save(weights)


if __name__ == "__main__":
    main()
