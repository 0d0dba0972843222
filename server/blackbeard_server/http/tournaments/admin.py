"""Every tournament, for the console. The operator directs each through the usual routes."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from blackbeard_protocol.base import Outbound
from blackbeard_protocol.tournaments import Tournament
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import router
from blackbeard_server.http.tournaments.queries import TournamentQuery
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.tournaments.desk import Desk
from blackbeard_server.tournaments.state import Asker


class AdminTournament(Tournament):
    """Any tournament, public or not."""

    lobby: str | None
    """The name of the lobby that made it."""
    director: str | None
    """The id of the player who made it."""


class AdminTournamentPage(Outbound):
    """One page of all tournaments, newest first."""

    tournaments: list[AdminTournament]
    next: str | None


def admin_tournament_routes(callers: Callers, desk: Desk, lobbies: Lobbies) -> APIRouter:
    routes = router("console", "/v1/admin")

    @routes.get("/tournaments", dependencies=[Depends(callers.operator)])
    async def admin_get_tournaments(
        query: Annotated[TournamentQuery, Query()],
    ) -> AdminTournamentPage:
        """Every tournament that Redis has, newest first."""
        books, following = await desk.listed(query.status, query.after, query.limit, None, False)
        names = await lobbies.names()
        tournaments = [
            AdminTournament(
                **dict(await desk.showing.tournament(book, Asker(operator=True))),
                lobby=names.get(book.tournament.lobby or ""),
                director=book.tournament.director,
            )
            for book in books
        ]
        return AdminTournamentPage(tournaments=tournaments, next=following)

    return routes
