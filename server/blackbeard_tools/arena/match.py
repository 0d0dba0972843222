"""One deal of a match, played once from each seat."""

import random
import reprlib
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import asdict, replace

from blackbeard_protocol.cards import DECK
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import OptionsRequest
from blackbeard_protocol.view import View, You
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.game import score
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
    rounds: int = 1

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


class Result(NamedTuple):
    """How a bot did, as a mean over its seats and games."""

    points: float
    """In one round."""
    wins: float
    """Seats that share first place share the win."""
    above: float
    """The share of the other bots' seats that it ended above. A tie is half."""


def play_deal(match: Match, deal: int) -> list[Result]:
    lineup = match.lineup
    results: list[list[Result]] = [[] for _ in match.bots]
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        for shift in range(match.seats):
            seated = lineup[-shift:] + lineup[:-shift]
            totals = _play_game(match, deal, [match.bots[bot] for bot in seated])
            for bot, own in zip(seated, totals, strict=True):
                theirs = [total for b, total in zip(seated, totals, strict=True) if b != bot]
                above = fmean((own < total) + (own == total) / 2 for total in theirs)
                wins = (own == min(totals)) / totals.count(own)
                results[bot].append(Result(own / match.rounds, wins, above))
    return [Result(*map(fmean, zip(*games, strict=True))) for games in results]


def _play_game(match: Match, deal: int, names: list[str]) -> list[int]:
    table = _open(match, deal, names)
    chance = random.Random(f"{table.seed}:{names}")
    random.seed(chance.getrandbits(64))  # So that a user's bot repeats too, if it uses `random`.
    while table.status == "playing":
        name = names[game_at(table).seat_to_play]
        table = _play_turn(table, name, deal, chance.getrandbits(64))
    return list(score.totals(game_at(table).scores, match.seats))


def _open(match: Match, deal: int, names: list[str]) -> Table:
    rules = asdict(match.rules)
    options = OptionsRequest(rounds=match.rounds, turn_seconds=0, bot_delay_ms=0, **rules)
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
