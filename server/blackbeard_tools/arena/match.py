"""One deal of a match, played once from each seat."""

import random
import reprlib
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass, field

from msgspec.structs import asdict, replace

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_protocol.view import View, You
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.game.rules import Rules
from blackbeard_server.table.opening import open_table
from blackbeard_server.table.play import begin, game_at, play_card
from blackbeard_server.table.projection import view_of, you_of
from blackbeard_server.table.state import Player, Seat, Table
from blackbeard_tools.arena.entrants import load


@dataclass(frozen=True)
class Match:
    bots: tuple[str, ...]
    """Their names, in playing order. The last also takes the seats that are left."""
    seats: int
    deals: int
    seed: int
    rules: Rules = field(default_factory=lambda: Rules.of(OptionsRequest()))

    @property
    def lineup(self) -> list[int]:
        """For each seat, its place in `bots`."""
        return [min(seat, len(self.bots) - 1) for seat in range(self.seats)]


@dataclass
class Foul(Exception):
    """A bot raised, or gave something that it may not play."""

    bot: str
    problem: str
    deal: int
    view: View
    you: You
    traceback: str | None = None

    def __reduce__(self) -> tuple[type["Foul"], tuple[object, ...]]:
        return Foul, (self.bot, self.problem, self.deal, self.view, self.you, self.traceback)


def play_deal(match: Match, deal: int) -> list[float]:
    """The points that each bot took, as a mean for one seat in one round."""
    lineup = match.lineup
    points = [0] * len(match.bots)
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        for shift in range(match.seats):
            seated = lineup[-shift:] + lineup[:-shift]
            scores = _play_round(match, deal, [match.bots[bot] for bot in seated])
            for bot, score in zip(seated, scores, strict=True):
                points[bot] += score
    return [total / match.seats / lineup.count(bot) for bot, total in enumerate(points)]


def _play_round(match: Match, deal: int, names: list[str]) -> tuple[int, ...]:
    table = _open(match, deal, names)
    chance = random.Random(f"{table.seed}:{names}")
    random.seed(chance.getrandbits(64))  # So that a user's bot repeats too, if it uses `random`.
    while table.status == "playing":
        name = names[game_at(table).seat_to_play]
        table = _play_turn(table, name, deal, chance.getrandbits(64))
    return game_at(table).scores[0]


def _open(match: Match, deal: int, names: list[str]) -> Table:
    options = OptionsRequest(rounds=1, turn_seconds=0, bot_delay_ms=0, **asdict(match.rules))
    seats = tuple(
        Seat(Player(f"seat_{number}", name), name if name in LEVELS else None, nodes=("arena",))
        for number, name in enumerate(names)
    )
    table = open_table("ARENA", f"arena:{match.seed}:{deal}", 0, options, ())
    return begin(replace(table, seats=seats), 0).table


def _play_turn(table: Table, name: str, deal: int, seed: int) -> Table:
    seat = game_at(table).seat_to_play

    def foul(problem: str, trace: str | None = None) -> Foul:
        # Projected afresh, as the bot may have changed the lists that it was given.
        return Foul(name, problem, deal, view_of(table), you_of(table, seat), trace)

    bot = load(name)
    try:
        answer = bot(view_of(table), you_of(table, seat), seed)
    except (Exception, SystemExit) as error:
        raise foul(f"raised {type(error).__name__}", traceback.format_exc()) from None
    if not isinstance(answer, str) or answer not in DECK:
        raise foul(f"returned {reprlib.repr(answer)}, which is not a card")
    try:
        return play_card(table, 0, answer, "bot").table
    except Refusal as refusal:
        raise foul(f"played {answer}, which is illegal ({refusal.code})") from None
