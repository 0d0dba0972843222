"""A player's ended games, and what they add up to."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import datetime
from typing import Any, TypeVar

from textual.app import App
from textual.content import Content

from blackbeard_client.client import Client
from blackbeard_client.errors import TableNotFound
from blackbeard_client.table import Table
from blackbeard_protocol.players import OwnTable, Profile
from blackbeard_terminal import words
from blackbeard_terminal.dialogs import Choice, Sheet

_MOST_LISTED = 50

Item = TypeVar("Item")


async def first_rows(listing: AsyncGenerator[Item, None]) -> list[Item]:
    rows = []
    async with aclosing(listing):
        async for row in listing:
            rows.append(row)
            if len(rows) == _MOST_LISTED:
                break
    return rows


async def browse(app: App[Any], client: Client) -> Table | None:
    """Gives the table of the game that the player picks, if the server still has it."""
    games = await first_rows(client.me.tables("ended"))
    if not games:
        app.notify("You have not finished a game here yet.")
        return None
    rows = {number: _row(game) for number, game in enumerate(games)}
    heading = _summary(await client.me.profile())
    if (number := await app.push_screen_wait(Choice("Recent games", rows, heading))) is None:
        return None
    try:
        return await client.watch(games[number].table)
    except TableNotFound:
        app.push_screen(Sheet(_when(games[number]), _totals(games[number])))
        return None


def _summary(profile: Profile) -> Content:
    stats, rating = profile.stats, profile.rating
    # An earlier server counts only `wins`.
    wins = stats.final_wins if "final_wins" in stats.model_fields_set else stats.wins
    facts = [words.count(stats.games, "game"), words.count(wins, "win")]
    if stats.points_per_round is not None:
        facts.append(f"{stats.points_per_round:.1f} points a round")
    if rating is not None:
        facts.append(f"rating {rating.value}{' (provisional)' * rating.provisional}")
    if profile.rank is not None:
        facts.append(f"rank {profile.rank}")
    return Content(" · ".join(facts))


def _row(game: OwnTable) -> Content:
    assert game.result is not None
    outcome = words.inert(game.result.reason)
    if game.seat in game.result.forfeits:
        outcome = "forfeited"
    elif places := words.places(game.result):
        points = words.count(game.totals[game.seat], "point")
        outcome = f"{words.PLACES[places[game.seat] - 1]} of {len(places)}, {points}"
    others = [s.player.name for n, s in enumerate(game.seats) if s.player and n != game.seat]
    names = Content(words.inert(", ".join(others))).truncate(28, ellipsis=True)
    return Content.assemble(f"{_when(game)}  {outcome:22}", names.stylize("dim"))


def _totals(game: OwnTable) -> Content:
    assert game.result is not None
    rows, order = [], words.places(game.result) or game.totals
    for number in sorted(range(len(game.seats)), key=order.__getitem__):
        if player := game.seats[number].player:
            name = Content(words.inert(player.name)).truncate(32, ellipsis=True, pad=True)
            row = name + f"{game.totals[number]:>5}"
            rows.append(row.stylize("$accent") if number == game.seat else row)
    note = Content.styled("The server has kept only the totals.", "$text-muted")
    return Content("\n").join([*rows, Content(""), note])


def _when(game: OwnTable) -> str:
    return datetime.fromtimestamp((game.ended_at or 0) / 1000).astimezone().strftime("%d %b %H:%M")
