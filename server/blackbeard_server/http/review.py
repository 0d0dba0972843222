"""The coach's route."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.review import Review
from blackbeard_server.coach.budgets import Asker
from blackbeard_server.coach.coach import Coach
from blackbeard_server.coach.rounds import round_at
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import TableInPath, router
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.table.kinds import seat_of_reader

_NOT_YET: dict[int | str, dict[str, Any]] = {
    202: {
        "description": "It is being worked out. There is no body.",
        "headers": {
            "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        },
    }
}


class ReviewQuery(Inbound):
    round: int = Field(ge=1)
    """Counted from 1."""


def review_routes(
    callers: Callers, bearers: Bearers, tables: LiveTables, coach: Coach | None
) -> APIRouter:
    routes = router("players")

    @routes.get("/me/tables/{table}/review", response_model=Review, responses=_NOT_YET)
    async def get_my_review(
        request: Request,
        table: TableInPath,
        query: Annotated[ReviewQuery, Query()],
        me: Annotated[Bearer, Depends(bearers.player)],
    ) -> Response:
        """Where the player lost points in one round of a finished game, as a model estimates."""
        if coach is None or not coach.can_search:
            raise Refusal("not_found", "This server has no coach, as its search cannot run here.")
        found = await tables.find(table)
        played = round_at(found, seat_of_reader(found, me.player.id), query.round)
        review = await coach.review(played, Asker(me.player.id, callers.source(request)))
        if review is None:
            return Response(status_code=202, headers={"Retry-After": "1"})
        return Response(review, media_type="application/json")

    return routes
