"""The daily deal, standings, the coach and forfeits."""

import asyncio

from blackbeard_client import Client
from blackbeard_protocol.tournaments import TournamentStanding, TournamentStandings
from blackbeard_terminal import cards, standings
from tests.clients.coaching import skip_the_search
from tests.clients.python.players import QUICK, first_legal
from tests.harness.server import eventually


async def test_the_daily_deal_is_entered_once_and_resumed(run_terminal, anne):
    async with run_terminal(anne) as terminal:
        await terminal.click("Daily deal")
        await terminal.sees("3 rounds against bots", "0 players so far")
        await terminal.press("enter")
        await terminal.sees("Round 1 of 3")
        table = terminal.table.id
        assert table == (await anne.tournament("daily")).you.table
        await terminal.sees("s Scores")
        assert "Hint" not in terminal.text

        await terminal.press("escape")
        await terminal.click("Step away")
        await terminal.click("Daily deal")
        await terminal.sees("1 player so far", "Resume")
        await terminal.press("down", "enter")
        await terminal.sees_pattern(r"1  Anne +0\.0% +0 +0")
        await terminal.press("escape")
        await terminal.sees("1 player so far")
        await terminal.press("enter")
        await terminal.sees("Round 1 of 3")
        assert terminal.table.id == table


async def test_a_tournaments_game_ends_in_standings_and_a_review(run_terminal, anne, monkeypatch):
    skip_the_search(monkeypatch)
    solo = await anne.create_tournament("solo", seats=6, options={"rounds": 1, "bot_delay_ms": 0})
    table = await anne.join_table((await anne.enter_tournament(solo.tournament)).you.table)
    await table.play_with(lambda view, you: you.legal[-1])
    (line,) = await eventually(lambda: finished_lines(anne, solo.tournament))
    review = await anne.me.review(table.id, 1)

    async with run_terminal(anne, join=table.id) as terminal:
        await terminal.sees("Press t for the standings", "v Review")
        assert "Rematch" not in terminal.text
        await terminal.press("t")
        await terminal.sees_pattern(rf"1  Anne +{line.percent:.1f}% +1 +{table.view.totals[0]} ")
        await terminal.press("escape", "v")
        await terminal.click(f"Round 1: you took {table.view.totals[0]} point")

        slip, *good = review.cards
        await terminal.sees(
            f"{len(good)} of your {len(good) + 1} choices held up.",
            f"Mistake, 3.2 points  Trick {slip.turn // 6 + 1}, ",
            f"Joker was better than {cards.title(slip.card)}.",
            "You could have stayed under.",
        )


async def finished_lines(client, tournament):
    return [line async for line in client.standings(tournament) if line.deals]


async def test_someone_far_down_the_standings_sees_their_neighbours(anne, monkeypatch):
    players = [anne.player.model_copy(update={"id": f"{n}", "name": f"[b]{n}"}) for n in range(40)]
    players[29] = anne.player
    lines = [
        TournamentStanding(rank=rank, player=player, percent=100 - rank, deals=3, points=9)
        for rank, player in enumerate(players, 1)
    ]

    async def page(_, limit, around=None):
        start = 29 - limit // 2 if around else 0
        return TournamentStandings(players=lines[start : start + limit], next=None)

    monkeypatch.setattr(anne, "standings", page)
    rows = (await standings.of_tournament(anne, "daily")).plain.splitlines()[1:]

    assert [row.split()[0] for row in rows] == [
        *map(str, range(1, 11)),
        "…",
        *map(str, range(28, 33)),
    ]
    assert (rows[0].split()[1], rows[13].split()[1]) == ("[b]0", "Anne")


async def test_whoever_walks_out_is_shown_last_and_wins_nothing(run_terminal, anne, server):
    async with Client(server.http, name="Mary") as mary:
        table = await anne.create_table(6, bots=["easy"] * 4, **QUICK)
        stayed = await mary.join_table(table.id)
        await asyncio.gather(table.leave(), stayed.play_with(first_legal))

    async with run_terminal(anne) as terminal:
        await terminal.click("Recent games")
        await terminal.sees("0 wins")
        await terminal.click("forfeited")
        await terminal.sees("6th Anne*", "* Forfeited")
        assert "You win" not in terminal.text
