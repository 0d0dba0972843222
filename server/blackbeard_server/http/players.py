"""The routes about players that need no token."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field, field_validator

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_protocol.players import Leaderboard, NewToken, Profile, RecoverRequest
from blackbeard_protocol.view import Player
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import router
from blackbeard_server.players.projection import profile_of
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.rates import Buckets

_GUESSES_A_MINUTE = 10


class LeaderboardQuery(Inbound):
    after: str = ""
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most players to give."""
    around: Literal["me"] | None = None
    """With a player's token and no `after`: the page that has them near its middle."""

    @field_validator("after")
    @classmethod
    def _is_a_cursor(cls, after: str) -> str:
        if after and not re.fullmatch("[0-9]{5}:[0-9a-z_]{1,64}", after):
            raise ValueError("must be the `next` of an earlier page")
        return after


def player_routes(
    callers: Callers, bearers: Bearers, players: PlayerParts, clock: Clock
) -> APIRouter:
    routes, from_address = router("players"), Depends(callers.address)
    guesses = Buckets(_GUESSES_A_MINUTE / 60, _GUESSES_A_MINUTE, clock)

    @routes.post("/recover")
    async def recover(
        asked: RecoverRequest, source: Annotated[str | None, from_address]
    ) -> NewToken:
        """A token for the guest whose recovery code this is."""
        # Loopback too: behind a proxy that nobody has named, every guess would come from there.
        if wait := guesses.take(source or "loopback"):
            message = f"Your address may try {_GUESSES_A_MINUTE} recovery codes a minute."
            raise Refusal("rate_limited", message, retry_after_ms=wait)
        player = await players.recovery.recover(asked.code)
        return NewToken(token=players.tokens.issue(player), player=Player.model_validate(player))

    @routes.get("/players/{player}", dependencies=[from_address])
    async def get_player(player: str) -> Profile:
        """Anyone's statistics and rating, once they have sat at a table."""
        profile = await players.profiles.read(player.strip())
        if profile.name is None:
            raise Refusal("not_found", f"Nothing is kept of a player {quoted(player)}.", "player")
        return profile_of(profile, await players.leaderboards.rank_of(profile))

    @routes.get(
        "/leaderboard",
        response_model=None,  # Or a lobby's page would lose its outside ids.
        responses={200: {"model": Leaderboard}},
        openapi_extra={"security": [{"lobbyKey": []}, {}]},
    )
    async def get_leaderboard(
        query: Annotated[LeaderboardQuery, Query()],
        asker: Annotated[Bearer | Lobby | None, Depends(bearers.player_or_lobby)],
    ) -> Response:
        """The guests by rating; with a lobby's key or its user's token, that lobby's users.

        With the key, each `player` also has `external_id`.
        """
        boards, after, most = players.leaderboards, query.after, query.limit
        if isinstance(asker, Bearer) and query.around and not after:
            page = await boards.around(asker.profile, most)
        elif isinstance(asker, Bearer):
            page = await boards.page(asker.player.lobby, after, most)
        elif query.around:
            raise Refusal("invalid_token", "`around=me` needs a player's token.", "Authorization")
        elif asker:
            page = await boards.lobby_page(asker.id, after, most)
        else:
            page = await boards.page(None, after, most)
        return Response(page.model_dump_json(), media_type="application/json")

    return routes
