"""Who is ahead: in a tournament, this month, and by rating."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol, TypeVar

from textual.app import App
from textual.content import Content

from blackbeard_client.client import Client
from blackbeard_protocol.view import Player
from blackbeard_terminal import words
from blackbeard_terminal.dialogs import Choice, Sheet

_TOP = 10
_NEAR = 5


class _Line(Protocol):
    @property
    def rank(self) -> int: ...

    @property
    def player(self) -> Player: ...


Line = TypeVar("Line", bound=_Line)
Line_co = TypeVar("Line_co", covariant=True)


class _Page(Protocol[Line_co]):
    @property
    def players(self) -> Sequence[Line_co]: ...


async def browse(app: App[Any], client: Client) -> None:
    features = client.welcome.features
    lists = {"tournaments": "Today's deal", "archive": "This month", "ratings": "Ratings"}
    offered = {feature: title for feature, title in lists.items() if feature in features}
    while chosen := await app.push_screen_wait(Choice("Standings", offered)):
        if chosen == "tournaments":
            text = await of_tournament(client, "daily")
        elif chosen == "archive":
            text = await _sheet(
                client,
                lambda **query: client.season("current", **query),
                "Score  Games",
                lambda line: f"{line.score:>+5}{line.games:>7}",
            )
        else:
            text = await _sheet(
                client,
                client.leaderboard,
                "Rating  Games",
                lambda line: f"{line.rating.value:>6}{line.rating.games:>7}",
            )
        await app.push_screen_wait(Sheet(offered[chosen], text))


async def of_tournament(client: Client, tournament: str) -> Content:
    return await _sheet(
        client,
        lambda **query: client.standings(tournament, **query),
        "Field beaten  Deals  Points",
        lambda line: f"{line.percent:>11.1f}%{line.deals:>7}{line.points:>8}",
    )


async def _sheet(
    client: Client,
    fetch: Callable[..., Awaitable[_Page[Line]]],
    heading: str,
    figures: Callable[[Line], str],
) -> Content:
    """The best, and then the player's neighbours if they are further down."""
    me = client.player.id

    def row(line: Line) -> Content:
        name = Content(words.inert(line.player.name)).truncate(26, ellipsis=True, pad=True)
        text = Content.assemble(f"{line.rank:>5}  ", name, f"  {figures(line)}")
        return text.stylize("$accent") if line.player.id == me else text

    top = (await fetch(limit=_TOP)).players
    if not top:
        return Content("Nobody is here yet.")
    rows = [Content.styled(f"{'':35}{heading}", "$text-muted"), *map(row, top)]
    shown = {line.player.id for line in top}
    if me not in shown and len(top) == _TOP:
        near = (await fetch(around="me", limit=_NEAR)).players
        if any(line.player.id == me for line in near):
            below = [line for line in near if line.player.id not in shown]
            rows += [Content.styled("    …", "$text-muted")] * (len(below) == len(near))
            rows += map(row, below)
    return Content("\n").join(rows)
