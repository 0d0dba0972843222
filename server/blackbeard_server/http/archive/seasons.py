"""A month's standings."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import Field, field_validator

from blackbeard_protocol.archive import LobbySeason, LobbySeasonStanding, Season, SeasonStanding
from blackbeard_protocol.base import Inbound
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.archive.seasons import Seasons, season_at
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.reading import router
from blackbeard_server.past_games.personal import shown_to
from blackbeard_server.players.projection import named
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.support.clock import Clock


class SeasonQuery(Inbound):
    after: str = ""
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most players to give."""
    around: Literal["me"] | None = None
    """With a player's token and no `after`: the page that has them near its middle."""

    @field_validator("after")
    @classmethod
    def _is_a_cursor(cls, after: str) -> str:
        if after and not re.fullmatch("-?[0-9]{1,9}:[0-9a-z_]{1,64}", after):
            raise ValueError("must be the `next` of an earlier page")
        return after


def season_routes(
    bearers: Bearers, seasons: Seasons, profiles: Profiles, clock: Clock
) -> APIRouter:
    routes = router("players")

    @routes.get("/seasons/{season}", openapi_extra={"security": [{"lobbyKey": []}, {}]})
    async def get_season(
        season: str,
        query: Annotated[SeasonQuery, Query()],
        asker: Annotated[Bearer | Lobby | None, Depends(bearers.player_or_lobby)],
    ) -> LobbySeason | Season:
        """A month in UTC, like `2027-01`, or `current`. Its players are the leaderboard's."""
        now = clock.now()
        season = _month(season, now)
        if isinstance(asker, Bearer):
            lobby, me = asker.player.lobby, asker.player.id if query.around else None
        elif query.around:
            raise Refusal("invalid_token", "`around=me` needs a player's token.", "Authorization")
        else:
            lobby, me = asker.id if asker else None, None
        score, _, player = query.after.partition(":")
        after = (-int(score), player) if query.after else None
        lines = await seasons.page(
            season, lobby or "", after, query.limit + 1, None if after else me
        )
        page = lines[: query.limit]
        following = f"{page[-1].score}:{page[-1].player}" if len(lines) > query.limit else None
        people = await profiles.read_many(line.player for line in page)
        shown = [
            (line._asdict(), people[line.player])
            for line in page
            if people[line.player].banned_until <= now
        ]
        if isinstance(asker, Lobby):
            own = [LobbySeasonStanding(**f | {"player": shown_to(lobby, p)}) for f, p in shown]
            return LobbySeason(season=season, players=own, next=following)
        public = [SeasonStanding(**fields | {"player": named(who)}) for fields, who in shown]
        return Season(season=season, players=public, next=following)

    return routes


def _month(asked: str, now: int) -> str:
    asked = asked.strip().lower()
    if asked == "current":
        return season_at(now)
    if not (month := re.fullmatch("([0-9]{4})-(0?[1-9]|1[0-2])", asked)):
        message = f"{quoted(asked)} is no season. Give a month, like 2027-01, or `current`."
        raise Refusal("invalid_request", message, "season")
    return f"{month[1]}-{month[2]:0>2}"
