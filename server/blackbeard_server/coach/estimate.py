"""What one card cost, worked out in trials that are short enough to share a worker with `hard`.

A worker imports this, so it must stay light: no pydantic, and Numba only once a trial is run.
"""

from importlib import import_module
from math import sqrt
from typing import NamedTuple

from blackbeard_server.bots.bits import JOKERS, Cards
from blackbeard_server.bots.hard import Question

INACCURACY = 0.75
MISTAKE = 2.0
"""The least that each costs, in points."""

_OPEN_TRIALS = 2
"""Every card gets so many. After each later one, the worse half of the others is dropped."""
_FEWEST_TRIALS = 4
_MOST_TRIALS = 14
_DOUBT = 2
"""Trials go on while the cost is within so many standard errors of another verdict."""


class Trial(NamedTuple):
    deals: int
    points: dict[Cards, float]
    """The seat's mean for the round, after each card."""


class Estimate(NamedTuple):
    question: Question
    card: Cards
    others: list[Cards]
    """The cards that may yet prove better, best first."""
    seed: int = 0
    trials: tuple[Trial, ...] = ()

    @classmethod
    def begin(cls, question: Question, card: Cards, seed: int = 0) -> "Estimate":
        alike = JOKERS if card & JOKERS else card
        others = [other for other in question.choices if not other & alike]
        return cls(question, card, others, seed)

    @property
    def cost(self) -> float:
        return max(0.0, round(self._saved_by(self.others[0]), 2)) if self.trials else 0.0

    @property
    def best(self) -> Cards:
        return self.others[0] if self.cost else self.card

    @property
    def is_settled(self) -> bool:
        if not self.others or len(self.trials) >= _MOST_TRIALS:
            return True
        return len(self.trials) >= _FEWEST_TRIALS and not any(map(self._is_in_doubt, self.others))

    def advance(self) -> "Estimate":
        """With one more trial."""
        from blackbeard_server.coach.trial import run_trial

        trial = run_trial(self.question, [self.card, *self.others], (self.seed, len(self.trials)))
        after = self._replace(trials=(*self.trials, trial))
        others = sorted(self.others, key=after._saved_by, reverse=True)
        if len(after.trials) >= _OPEN_TRIALS:
            others = others[: len(others) // 2 + 1]
        return after._replace(others=others)

    def _saved_by(self, other: Cards) -> float:
        saved = sum(t.deals * (t.points[self.card] - t.points[other]) for t in self.trials)
        return saved / sum(t.deals for t in self.trials)

    def _is_in_doubt(self, other: Cards) -> bool:
        # The spread between trials, not deals, takes in the chance in reading the rivals' plays.
        saved, trials = self._saved_by(other), self.trials
        spread = sum(t.deals * (t.points[self.card] - t.points[other] - saved) ** 2 for t in trials)
        error = sqrt(spread / (len(trials) - 1) / sum(t.deals for t in trials))
        lines = (
            line for line in (INACCURACY, MISTAKE) if other == self.others[0] or line > self.cost
        )
        return any(abs(saved - line) < _DOUBT * error for line in lines)


def numba_fault() -> str:
    """Why the search cannot run in this process; empty if it can."""
    try:
        import_module("numba")
    except Exception as error:  # A library that does not fit may raise anything.
        return f"{type(error).__name__}: {error}"
    return ""
