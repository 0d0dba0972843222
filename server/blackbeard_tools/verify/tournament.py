"""Checks an ended tournament: its seed, its deals, its bots, and the standings from the results."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeVar
from urllib.parse import quote

from blackbeard_protocol.errors import quoted
from blackbeard_protocol.tournaments import (
    DealResult,
    Tournament,
    TournamentDeal,
    TournamentStanding,
    TournamentStandings,
)
from blackbeard_server.game.dealer import hash_seed
from blackbeard_server.game.rules import Rules
from blackbeard_server.support.failure import Failure
from blackbeard_server.tournaments.deals import deal_of, house_points
from blackbeard_server.tournaments.scoring import Field, Result, ranks_of

Page = TypeVar("Page", TournamentDeal, TournamentStandings)
Fetch = Callable[[str], bytes]
"""Takes what follows the tournament's own address."""

_MOST_PAGES = 5000
"""More than the largest tournament has, of any one list."""
_POINTS_A_DEAL = 25


class TournamentFlaw(Failure):
    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"The tournament fails at `{field}`: {cause}.")
        self.field = field


def check_tournament(fetch: Fetch, seed_hash: str | None = None) -> tuple[Tournament, int]:
    """Gives it, and how many results it has. `seed_hash` is what an entrant saw before its end."""
    tournament = Tournament.model_validate_json(fetch(""))
    seed = _checked_seed(tournament, seed_hash)
    every = range(1, tournament.games * tournament.options.rounds + 1)
    if not 3 <= tournament.seats <= 6:
        raise TournamentFlaw("seats", f"a table has 3 to 6, not {tournament.seats}")
    if sorted({deal for deal in tournament.deals if deal in every}) != tournament.deals:
        raise TournamentFlaw("deals", "it names one twice, or one that its games do not have")
    field, ranked, count = Field(), set[str](), 0
    for number in tournament.deals:
        results = list(_results(fetch, tournament, seed, number))
        _check_field(f"deals.{number}.results", results, tournament.seats)
        _check_bots(results, tournament, seed, number)
        for each in results:
            field.add(Result(number, each.points, each.players, each.forfeits, each.disqualified))
            ranked |= {p for n, p in enumerate(each.players) if p and n not in each.disqualified}
        count += len(results)
    pages = _pages(fetch, "/standings?limit=100", TournamentStandings)
    _check_standings([line for page in pages for line in page.players], tournament, field, ranked)
    return tournament, count


def _checked_seed(tournament: Tournament, seed_hash: str | None) -> str:
    if tournament.status != "ended" or tournament.seed is None:
        status = quoted(tournament.status)
        raise Failure(f"Only a tournament that has ended shows its seed, and this one is {status}.")
    if not re.fullmatch("[0-9a-f]{64}", tournament.seed):
        raise TournamentFlaw("seed", "a server draws 64 hex digits, so this was chosen or altered")
    if hash_seed(tournament.seed) != tournament.seed_hash:
        raise TournamentFlaw("seed", "its SHA-256 is not `seed_hash`")
    if seed_hash is not None and seed_hash.strip().lower() != tournament.seed_hash:
        raise TournamentFlaw("seed_hash", "it is not the one that you saw")
    return tournament.seed


def _results(fetch: Fetch, tournament: Tournament, seed: str, number: int) -> Iterator[DealResult]:
    hands, leader = deal_of(seed, tournament.seats, tournament.options.rounds, number)
    for page in _pages(fetch, f"/deals/{number}?limit=500", TournamentDeal):
        if page.hands != [list(hand) for hand in hands]:
            raise TournamentFlaw(f"deals.{number}.hands", "they are not what the seed gives")
        if page.leader != leader:
            raise TournamentFlaw(f"deals.{number}.leader", f"the seed gives seat {leader}")
        yield from page.results


def _check_field(where: str, results: list[DealResult], seats: int) -> None:
    for place, result in enumerate(results):
        points = result.points
        if not len(points) == len(result.players) == seats:
            raise TournamentFlaw(f"{where}.{place}", f"it does not have {seats} seats")
        if min(points) < 0 or sum(points) != _POINTS_A_DEAL:
            raise TournamentFlaw(f"{where}.{place}.points", "no deal can give these")
        entrants = {seat for seat, player in enumerate(result.players) if player}
        if not entrants.issuperset(result.disqualified):
            raise TournamentFlaw(f"{where}.{place}.disqualified", "only an entrant can be")
    named = Counter(name for each in results for name in (each.table, *each.players) if name)
    for name, times in named.most_common(1):
        if times > 1:
            raise TournamentFlaw(where, f"it counts {quoted(name)} {times} times")


def _check_bots(results: list[DealResult], tournament: Tournament, seed: str, number: int) -> None:
    """In a small field they are most of everyone's rivals, and they have no record."""
    where, options = f"deals.{number}.results", tournament.options
    due = list(house_points(seed, tournament.seats, options.rounds, Rules.of(options), number))
    bots = [(place, result) for place, result in enumerate(results) if result.table is None]
    if len(bots) != len(due):
        raise TournamentFlaw(where, f"it has {len(bots)} tables of bots, and not {len(due)}")
    for (place, result), points in zip(bots, due, strict=True):
        if any(result.players):
            raise TournamentFlaw(f"{where}.{place}.players", "a table of bots has no entrant")
        if result.points != points:
            raise TournamentFlaw(f"{where}.{place}.points", f"its bots take {points}")


def _check_standings(
    lines: list[TournamentStanding], tournament: Tournament, field: Field, ranked: set[str]
) -> None:
    players = [line.player.id for line in lines]
    if missing := ranked.difference(players):
        raise TournamentFlaw("standings", f"{quoted(min(missing))} has results, and no line")
    if not len(players) == len(set(players)) == tournament.entrants:
        raise TournamentFlaw(
            "standings", f"it should have {tournament.entrants} players, once each"
        )
    scores = list(map(field.scorer(len(tournament.deals)), players))
    ranks = ranks_of(score.percent for score in scores)
    for place, (line, score) in enumerate(zip(lines, scores, strict=True)):
        for name, due in (*score._asdict().items(), ("rank", ranks[score.percent])):
            if (found := getattr(line, name)) != due:
                cause = f"it is {found}, but the results give {due}"
                raise TournamentFlaw(f"standings.{place}.{name}", cause)
        if place and line.rank < lines[place - 1].rank:
            raise TournamentFlaw(f"standings.{place}", "it is out of order")


def _pages(fetch: Fetch, path: str, model: type[Page]) -> Iterator[Page]:
    after = ""
    for _ in range(_MOST_PAGES):
        yield (page := model.model_validate_json(fetch(f"{path}&after={quote(after)}")))
        if page.next is None:
            return
        after = page.next
    raise Failure(f"This is not a tournament, as a list of it has over {_MOST_PAGES} pages.")
