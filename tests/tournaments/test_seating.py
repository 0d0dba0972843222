from collections import Counter
from itertools import combinations
from random import Random

import pytest

from blackbeard_server.tournaments.seating import seat_game
from tests.tournaments.test_scoring import SIZES


def night(entrants, seats, games, seed=0, blocks=None, leaving=0):
    players, chance, seated = [f"p{n}" for n in range(entrants)], Random(seed), []
    for _ in range(games):
        earlier = [row for _, rows in seated for row in rows]
        seated.append((players, seat_game(players, seats, earlier, blocks or {}, chance)))
        players = chance.sample(players, max(1, len(players) - leaving))
    return seated


def meetings(seated):
    rows = [sorted(filter(None, row)) for _, game in seated for row in game]
    return Counter(pair for row in rows for pair in combinations(row, 2))


@pytest.mark.parametrize(("entrants", "seats"), SIZES)
@pytest.mark.parametrize("leaving", [0, 3])
def test_each_has_one_seat_among_the_fewest_bots_evenly_spread(entrants, seats, leaving):
    for players, rows in night(entrants, seats, 4, leaving=leaving):
        assert sorted(p for row in rows for p in row if p) == sorted(players)
        bots = [row.count(None) for row in rows]
        assert {len(row) for row in rows} == {seats}
        assert sum(bots) < seats
        assert max(bots) - min(bots) <= 1


@pytest.mark.parametrize(("entrants", "seats"), SIZES)
def test_nobody_has_the_same_seat_in_two_games_running(entrants, seats):
    held = [
        {(player, seat) for row in rows for seat, player in enumerate(row) if player}
        for _, rows in night(entrants, seats, 5, seed=entrants)
    ]
    assert all(held[game].isdisjoint(held[game + 1]) for game in range(4))


@pytest.mark.parametrize(
    ("entrants", "seats", "games", "fewest"),
    [(41, 3, 6, 0), (41, 4, 5, 0), (41, 5, 3, 0), (41, 6, 2, 0), (16, 4, 2, 0), (8, 4, 2, 4)],
)
def test_companions_are_repeated_as_seldom_as_can_be(entrants, seats, games, fewest):
    for seed in range(3):
        met = meetings(night(entrants, seats, games, seed))
        assert met.total() - len(met) == fewest


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_a_block_keeps_two_apart_whenever_there_is_another_table(seats):
    for seed in range(3):
        met = meetings(night(7, seats, 4, seed, blocks={"p1": {"p0", "a stranger"}}))
        assert met["p0", "p1"] == 0


def test_the_same_chance_gives_the_same_seats():
    assert night(41, 4, 3) == night(41, 4, 3) != night(41, 4, 3, seed=1)
