import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from blackbeard_protocol.view import View, You
from blackbeard_server.support.failure import Failure
from blackbeard_tools.arena.match import Match, Result, play_deal
from blackbeard_tools.arena.standings import Estimate, standings
from blackbeard_tools.cli.arena import app

OWN = "tests.tools.arena.own_bots"


def arena(arguments, workers=1):
    return CliRunner().invoke(app, f"{arguments} --deals 3 --workers {workers}")


def points(arguments, workers=1):
    result = arena(f"{arguments} --json", workers)
    assert result.exit_code == 0, result.exception
    return [bot["points"]["mean"] for bot in json.loads(result.stdout)["bots"]]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_rotating_the_seats_takes_the_luck_out_of_a_deal(seats):
    match = Match(("normal", "normal"), seats, deals=2, seed=1, rounds=2)
    assert play_deal(match, 1) == [pytest.approx((25 / seats, 1 / seats, 0.5))] * 2


def test_whole_games_give_wins_and_a_lead_in_rating():
    report = json.loads(arena("normal easy --rounds 2 --seats 6 --json").stdout)
    normal, easy = report["bots"]
    assert report["rounds"] == 2
    assert normal["wins"]["mean"] + 5 * easy["wins"]["mean"] == pytest.approx(1, abs=0.01)
    assert normal["wins"]["mean"] > easy["wins"]["mean"]
    assert normal["lead"]["mean"] == -easy["lead"]["mean"] > 0
    assert "normal wins" in arena("normal easy --rounds 2").stdout


def test_the_seed_decides_the_match_whatever_the_number_of_workers():
    bots = f"{OWN}:gambler easy random"
    assert points(f"{bots} --seed 7") == points(f"{bots} --seed 7", workers=2)
    assert points(f"{bots} --seed 7") != points(f"{bots} --seed 8")


def test_a_bot_sees_the_table_that_was_asked_for():
    result = arena(f"{OWN}:forgets --seats 5 --joker-then-pirate follow --json")
    view = View(**json.loads(result.stdout)["foul"]["view"])
    assert view.options.joker_then_pirate == "follow"
    assert [seat.bot for seat in view.seats] == [None, *["normal"] * 4]


def test_intervals_are_students_over_deals():
    # Mean 4 and standard error 0.7071, with t = 2.776 for four degrees of freedom.
    deals = [[Result(n, 0.5, 10 / 11), Result((25 - n) / 3, 0, 0)] for n in (2, 3, 4, 5, 6)]
    mine, theirs = standings(Match(("a", "b"), 4, 5, 1), deals)
    assert mine.points == Estimate(4, 2.037, 5.963)
    assert mine.ratio == Estimate(0.571, 0.266, 0.94)
    assert (mine.lead.mean, theirs.lead.mean) == (400, None)
    assert (theirs.seats, theirs.points.mean, theirs.ratio.mean) == (3, 7, 1.75)


def test_a_ratio_to_rivals_who_took_nothing_has_no_bound():
    _, theirs = standings(Match(("a", "b"), 4, 2, 1), [[Result(0, 1, 1), Result(25 / 3, 0, 0)]] * 2)
    assert theirs.ratio == Estimate(None, None, None)


def test_a_bot_may_be_async_and_may_print_without_spoiling_the_report():
    expected = points(f"{OWN}:lowest")
    assert points(f"{OWN}:lowest_in_time") == expected
    assert points(f"{OWN}:lowest_and_loud") == expected


@pytest.mark.parametrize("name", ["mine:play", "mine.py:play"])
def test_the_command_finds_a_bot_in_the_working_directory_and_prints_a_table(name, tmp_path):
    (tmp_path / "mine.py").write_text("def play(view, you):\n    return you.legal[0]\n")
    command = [sys.executable, "-P", "-m", "blackbeard_server", "arena", name, "--deals", "2"]
    done = subprocess.run(
        [*command, "--workers", "1"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    rows = [line.split()[:2] for line in done.stdout.splitlines()[2:4]]
    assert rows == [[name, "1"], ["normal", "3"]]
    assert "2/2 deals" in done.stderr


def test_a_bot_that_raises_is_reported_with_its_traceback_and_position():
    result = arena(f"{OWN}:raises", workers=2)
    assert str(result.exception) == f"{OWN}:raises raised IndexError in deal 1 of seed 1"
    for part in ("own_bots.py", "Seat 0, trick 2", "hand ", "legal "):
        assert part in result.stderr


def test_an_illegal_card_is_reported_with_a_position_that_can_be_loaded():
    result = arena(f"{OWN}:revokes --json")
    assert isinstance(result.exception, Failure)
    foul = json.loads(result.stdout)["foul"]
    view, you = View(**foul["view"]), You(**foul["you"])
    card = next(card for card in you.hand if card not in you.legal)
    assert foul["problem"] == f"played {card}, which is illegal (must_follow)"
    assert view.turn.seat == you.seat


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"{OWN}:forgets", "returned None, which is not a card"),
        ("expert", "there is no bot 'expert': give random, easy, normal, hard or module:function"),
        ("nowhere:play", "cannot import 'nowhere': ModuleNotFoundError"),
        ("nowhere.py:play", "there is no file 'nowhere.py'"),
        (f"{OWN}:missing", "has no function 'missing'"),
        ("easy easy easy easy --seats 3", "4 bots cannot sit in 3 seats"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    failure = arena(arguments).exception
    assert isinstance(failure, Failure)
    assert message in str(failure)


def test_a_file_that_is_named_like_a_loaded_module_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "random.py").touch()
    assert "rename" in str(arena(f"{tmp_path}/random.py:choice").exception)


def test_a_bot_that_ends_its_process_stops_the_match():
    assert "a worker died" in str(arena(f"{OWN}:dies", workers=2).exception)
