"""The strongest level. This is what it asks its search, and which cards need none."""

from math import inf
from typing import TYPE_CHECKING, NamedTuple

from blackbeard_server.bots.bits import (
    BIT,
    BLACKBEARD,
    CANNON_FIRE,
    NATION_OF,
    PIRATES,
    POINTS,
    UNDER,
    Cards,
    split,
)
from blackbeard_server.bots.position import Position

if TYPE_CHECKING:  # A worker starts faster without pydantic.
    from blackbeard_protocol.view import View, You


class Question(NamedTuple):
    hand: Cards
    choices: list[Cards]
    leader: int
    """Of the round's first trick."""
    plays: list[Cards]
    """The round so far."""
    late_cannon_fire: bool
    totals: list[int]
    for_the_win: bool
    """In the last of several rounds it plays for its place. Before, for the fewest points."""

    @classmethod
    def read(cls, view: "View", you: "You") -> "Question":
        assert view.trick is not None, "a bot plays only at a table in play"
        position = Position.read(view, you)
        plays = [card for taken in view.tricks for card in taken.cards] + view.trick.cards
        return cls(
            position.hand,
            choices_of(position),
            (view.tricks[0] if view.tricks else view.trick).leader,
            [BIT[card] for card in plays],
            position.late_cannon_fire,
            view.totals,
            1 < view.round == view.options.rounds,
        )


def choose(question: Question, seed: int, deadline: float = inf) -> Cards:
    if len(question.choices) == 1:
        return question.choices[0]
    # Numba is large, and only a process that searches should hold it.
    from blackbeard_server.bots.search.heats import best_card

    return best_card(question, seed, deadline)


def choices_of(position: Position) -> list[Cards]:
    """The legal cards, with only the top one of any run that would fare alike."""
    trick = position.trick
    if not (trick.points or (position.hand | position.unseen) & (PIRATES | BLACKBEARD)):
        return split(position.legal)[:1]
    theirs = position.unseen | trick.top
    runs = {}
    for card in split(position.legal):
        nation = NATION_OF.get(card, 0)
        fires = trick.led == CANNON_FIRE or (nation == PIRATES and not trick.led)
        beaten = theirs & UNDER[card] & (CANNON_FIRE if fires else nation)
        runs[nation, beaten, POINTS[card]] = card
    return list(runs.values())
