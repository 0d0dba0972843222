"""Today's tournament, where everyone plays the same cards against the same bots."""

from typing import Any

from textual.app import App
from textual.content import Content

from blackbeard_client.client import Client
from blackbeard_client.table import Table
from blackbeard_terminal import standings, words
from blackbeard_terminal.dialogs import Choice, Sheet


async def visit(app: App[Any], client: Client) -> Table | None:
    """Gives the player's table, if they choose to play."""
    daily = await client.tournament("daily")
    rounds = words.count(daily.options.rounds, "round")
    left = words.duration(((daily.ends_at or 0) - client.now()) / 1000)
    text = f"Everyone gets the same cards: {rounds} against bots.\n"
    text += f"{words.count(daily.entrants, 'player')} so far. The next deal is in {left}."
    ways = {"standings": "Standings"}
    if daily.entry is None:
        ways = {"play": "Play"} | ways
    elif daily.you and daily.you.table:
        ways = {"play": "Resume"} | ways
    else:
        text += "\nYou have had your turn. Your game is under Recent games."
    while way := await app.push_screen_wait(Choice("Daily deal", ways, Content(text))):
        if way == "play":
            # By its own id, so that midnight cannot change which deal this is.
            you = (await client.enter_tournament(daily.tournament)).you
            return await client.join_table(you.table) if you and you.table else None
        sheet = await standings.of_tournament(client, daily.tournament)
        await app.push_screen_wait(Sheet("Today's deal", sheet))
    return None
