"""The operator's routes into the archive. They exist only if there is an admin token."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from blackbeard_protocol.archive import GamePage
from blackbeard_protocol.base import Inbound
from blackbeard_server.archive.games import Games, Selection
from blackbeard_server.http.archive.queries import GameQuery, game_page
from blackbeard_server.http.archive.search import Found, Search
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import router
from blackbeard_server.support.clock import Clock


class AdminGameQuery(GameQuery):
    player: Annotated[str, Field(pattern="^[0-9A-Za-z_]{1,64}$")] | None = None
    """Only the games of the player with this id."""


class SearchQuery(Inbound):
    q: str = Field(min_length=1, max_length=2048)
    """A table's id or link, a player's id, a lobby's own id for a user, or the start of a name."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most players to find by name."""


def admin_archive_routes(callers: Callers, games: Games, search: Search, clock: Clock) -> APIRouter:
    routes = router("console", "/v1/admin")
    routes.dependencies.append(Depends(callers.operator))

    @routes.get("/games", response_model=GamePage)
    async def admin_get_games(query: Annotated[AdminGameQuery, Query()]) -> Response:
        """Every archived game. Following `next` gives each once, however late it came."""
        whose = Selection(player=query.player and query.player.lower())
        return await game_page(games, query, whose, clock.now())

    @routes.get("/search")
    async def admin_search(query: Annotated[SearchQuery, Query()]) -> Found:
        """Players and tables. Letter case and accents do not matter."""
        return await search.find(query.q, query.limit)

    return routes
