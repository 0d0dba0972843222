"""Recent games and recovery."""

import re

from blackbeard_client import Client
from blackbeard_terminal.profile import Profile
from tests.clients.python.players import against_bots, first_legal
from tests.harness.server import eventually

CODE = r"(\w{4}-){5}\w{4}"


async def test_a_recent_game_shows_its_scores_and_later_its_totals(run_terminal, anne, server):
    async def has_expired():
        return (await server.get(f"/v1/tables/{table.id}")).status_code == 404

    async with run_terminal(anne) as terminal:
        await terminal.click("Recent games")
        await terminal.sees("You have not finished a game")
        table = await against_bots(anne)
        place = (await table.play_with(first_legal)).places[0]
        points = table.view.totals[0]

        await terminal.click("Recent games")
        await terminal.sees("1 game", f"{points:.1f} points a round", "Bosun")
        await terminal.sees_pattern(rf"\d\d:\d\d  {place}\w\w of \d, {points} point")
        await terminal.press("enter")
        await terminal.sees("Total", "Press r for a rematch")
        await terminal.press("escape")

        server.clock.advance(seconds=8 * 24 * 3600)
        await eventually(has_expired)
        await terminal.click("Recent games")
        await terminal.click(f"{points} point" if points == 1 else f", {points} points")
        await terminal.sees("kept only the totals")
        await terminal.sees_pattern(rf"Anne +{points} ")


async def test_a_code_carries_a_player_to_a_device_that_warns_before_losing_its_own(
    run_terminal, anne, server, profile
):
    table = await anne.create_table(3)
    async with run_terminal(anne) as terminal:
        await terminal.sees("Welcome aboard")
        await terminal.press("r")
        await terminal.click("Make my code")
        await terminal.sees("Write it down")
        code = re.search(CODE, terminal.text)[0]
        await terminal.click("Copy it")
        await terminal.sees("clipboard", code)
        assert terminal.app.clipboard == code

    async with Client(server.http, name="Mary") as mary:
        await mary.create_table(3)
    async with run_terminal(mary) as terminal:
        await terminal.sees("Welcome aboard, Mary")
        await terminal.press("r")
        await terminal.click("Enter a code")
        await terminal.click("Become the other player")
        await terminal.sees("spaces and dashes")
        await terminal.type(code[:-1])
        await terminal.sees("does not know that code")
        await terminal.type(code.lower().replace("-", " "))

        await terminal.sees("Welcome aboard, Anne", f"Resume  {table.id}")
        assert Profile(profile, server.http).token == terminal.app.client.token
