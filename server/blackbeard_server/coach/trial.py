"""One reading of the rivals' plays, and each card played out on the deals that it suggests.

It compiles nothing of its own: a worker that has searched for `hard` is ready for it, and the
other way round.
"""

from hashlib import sha256

import numpy as np

from blackbeard_server.bots.bits import Cards
from blackbeard_server.bots.hard import Question
from blackbeard_server.bots.search import styles
from blackbeard_server.bots.search.guess import Guesser
from blackbeard_server.bots.search.playouts import play_out
from blackbeard_server.coach.estimate import Trial

_WORK = 50_000
"""Cards played in thought: half of what `hard` spends on one card."""
_READING_DEALS = 250
_MOST_DEALS = 400

_WEIGHTS = styles.load()


def run_trial(question: Question, cards: list[Cards], seed: tuple[int, int]) -> Trial:
    # Its chance comes from what the seat knew, so that nothing else can sway a verdict.
    known = repr((seed, question.hand, question.plays)).encode()
    chance = np.random.default_rng(int.from_bytes(sha256(known).digest()))
    guesser = Guesser(_WEIGHTS, question, chance)
    guesser.read_plays(_READING_DEALS)
    scene = guesser.scene
    count = min(_WORK // (len(cards) * scene.held.bit_count()), _MOST_DEALS)
    deals, seated = guesser.deal(count)
    points = {card: play_out(_WEIGHTS, scene, deals, seated, card)[:, scene.seat] for card in cards}
    return Trial(count, {card: int(taken.sum()) / count for card, taken in points.items()})
