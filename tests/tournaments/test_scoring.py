"""The scorer against a plain slow one, on fields drawn at random."""

from hashlib import sha256
from itertools import product
from random import Random

import pytest

from blackbeard_server.game.dealer import Dealer
from blackbeard_server.game.game import Game
from blackbeard_server.game.rules import Rules
from blackbeard_server.tournaments.deals import deal_of, house_points
from blackbeard_server.tournaments.lines import Line, following
from blackbeard_server.tournaments.scoring import Field, Result, ranks_of
from blackbeard_server.tournaments.seating import seat_game
from blackbeard_server.tournaments.state import seed_of_game
from tests.tournaments.club import slow_percent

SIZES = [(entrants, seats) for entrants in (1, 2, 7, 41) for seats in (3, 4, 5, 6)]


def draw_deal(chance, players, seats, struck):
    def result(row):
        cuts = sorted(chance.choice([0, 25, chance.randint(0, 25)]) for _ in range(seats - 1))
        return {
            "points": [b - a for a, b in zip([0, *cuts], [*cuts, 25], strict=True)],
            "players": row,
            "forfeits": [n for n, player in enumerate(row) if player and chance.random() < 0.1],
            "disqualified": [n for n, player in enumerate(row) if player in struck],
        }

    rows = [row for row in seat_game(players, seats, [], {}, chance) if chance.random() < 0.8]
    return [result(row) for row in [[None] * seats] * 8 + rows]


@pytest.mark.parametrize(("entrants", "seats"), SIZES)
@pytest.mark.parametrize("running", [True, False])
def test_percents_and_ranks_are_the_slow_scorers(entrants, seats, running):
    for seed in range(5):
        chance, players = Random(seed), [f"p{n}" for n in range(entrants)]
        struck = players[1:2] if seed % 2 else []
        deals = [draw_deal(chance, players, seats, struck) for _ in range(chance.randint(1, 7))]
        field = Field()
        for number, results in enumerate(deals, 1):
            for result in chance.sample(results, len(results)):
                field.add(Result(number, **result))
        score = field.scorer(None if running else len(deals))
        due = {p: slow_percent(p, deals, running) for p in players if p not in struck}
        assert {player: score(player).percent for player in due} == due
        ranks = ranks_of(due.values())
        for percent in due.values():
            assert ranks[percent] == 1 + sum(other > percent for other in due.values())


def test_a_tie_counts_half_and_nobody_is_their_own_rival():
    field = Field()
    for points in [0, 5, 5, 9, 25]:
        field.add(Result(1, [points, 25 - points, 0]))
    field.add(Result(1, [5, 20, 0], ["anne", None, None]))
    assert field.scorer(None)("anne") == (60, 1, 5)
    assert field.scorer(2)("anne") == (30, 1, 5)


def test_stored_lines_sort_best_first_and_a_cursor_skips_just_its_own():
    percents = [100.0, 99.99999999999999, 50.0, 50.0, 1 / 3, 5e-324, 0.0]
    lines = [Line(percent, f"g_{n}", n, 3, 40, 0) for n, percent in enumerate(percents)]
    stored = [line.encode() for line in lines]
    assert stored == sorted(stored)
    assert [Line.decode(text.encode()) for text in stored] == lines
    for place, line in enumerate(lines, 1):
        assert [text for text in stored if text >= following(line.cursor)] == stored[place:]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_a_deal_is_what_a_table_of_its_game_is_dealt(seats):
    rules = Rules(joker_then_pirate="cannon_fire", next_leader="rotate")
    game = Game.begin(Dealer.from_seed(seed_of_game("seed", 2), [""] * seats), 3, rules)
    for number in 4, 5, 6:
        assert deal_of("seed", seats, 3, number) == (game.hands, game.leader)
        for _ in range(60):
            game = game.play(game.legal_cards()[0])


def test_the_tables_of_bots_play_as_they_always_have():
    """Or no earlier tournament would verify. To change `normal`, leave them a copy of this one."""
    points = [
        list(house_points("seed", seats, 3, Rules(joker_then_pirate=rule), deal))
        for seats, rule, deal in product((3, 4, 5, 6), ("cannon_fire", "follow"), range(1, 7))
    ]
    assert sha256(repr(points).encode()).hexdigest()[:16] == "5d01be2f4d9db190"
