"""How a page of games is asked for."""

import re
from typing import Annotated

from fastapi import Response
from pydantic import AfterValidator, Field

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.errors import Refusal
from blackbeard_server.archive.games import END_OF_TIME, Games, Selection
from blackbeard_server.archive.writing import NUMBERS_A_MILLISECOND
from blackbeard_server.past_games.projection import render_page
from blackbeard_server.table.clock import HOUR


def _in_milliseconds(time: int) -> int:
    # In seconds, any time of our day would be read as 1970.
    if time and not 10**11 <= time < END_OF_TIME:
        raise ValueError("must be in milliseconds since the epoch, like 1800000000000")
    return time


_Time = Annotated[int, AfterValidator(_in_milliseconds)]


class GameQuery(Inbound):
    since: _Time = 0
    """Only games that ended at this time or later, in milliseconds since the epoch."""
    until: _Time | None = None
    """Only games that ended before this time."""
    after: str = ""
    """The `next` of the page before. Omit it to begin."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most games to give."""


async def game_page(games: Games, query: GameQuery, whose: Selection, now: int) -> Response:
    after = query.after or "0"
    # One from the future would hide every game until then.
    if not re.fullmatch("[0-9]{1,18}", after) or int(after) > (now + HOUR) * NUMBERS_A_MILLISECOND:
        raise Refusal("invalid_request", "`after`: must be the `next` of an earlier page.", "after")
    until = END_OF_TIME if query.until is None else query.until
    wanted = whose._replace(since=query.since, until=until)
    page, following = await games.page(wanted, int(after), query.limit)
    return Response(await render_page(page, following, whose.lobby), media_type="application/json")
