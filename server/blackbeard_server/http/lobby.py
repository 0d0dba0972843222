"""How a lobby opens and cancels tables, and reads its feed."""

import json
import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Header, Query, Request
from pydantic import Field

from blackbeard_protocol.base import Inbound
from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.lobby import (
    BotSeat,
    LobbyTable,
    LobbyTableRequest,
    Reservation,
    ReservedSeat,
)
from blackbeard_protocol.notices import FeedPage
from blackbeard_server.http.callers import Callers
from blackbeard_server.http.reading import TableInPath, router
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.lobbies.projection import lobby_player_of, lobby_table_of
from blackbeard_server.lobbies.reservations import KEY_HEADER, Reservations
from blackbeard_server.players.tokens import Tokens
from blackbeard_server.store.lobbies.feed import position_of
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings
from blackbeard_server.support.status import NodeStatus
from blackbeard_server.table.clock import HOUR
from blackbeard_server.table.state import Seat

_KEY_LENGTH = 256
_KEY_HELP = f"Up to {_KEY_LENGTH} characters. The same key and body give the same table."


class FeedQuery(Inbound):
    after: str = ""
    """The `next` of the page before. Omit it to begin."""
    limit: int = Field(default=100, ge=1, le=1000)
    """The most notices to give."""


def lobby_routes(
    callers: Callers,
    lobbies: Lobbies,
    reservations: Reservations,
    tokens: Tokens,
    settings: Settings,
    status: NodeStatus,
    clock: Clock,
) -> APIRouter:
    routes, with_key = router("lobbies"), Depends(callers.lobby)

    @routes.post("/tables")
    async def create_table(
        request: Request,
        asked: LobbyTableRequest,
        lobby: Annotated[Lobby, with_key],
        key: Annotated[str | None, Header(alias=KEY_HEADER, description=_KEY_HELP)] = None,
    ) -> Reservation:
        """A table with reserved seats. It starts once each player has sent `join_table`."""
        status.check_room_for_table()
        table = await reservations.reserve(lobby, asked, checked_key(key))
        base = settings.public_url or str(request.base_url).rstrip("/")
        since = max(table.created_at, asked.not_before or 0)
        seconds = asked.join_seconds + asked.token_seconds

        def ticket(seat: Seat) -> ReservedSeat | BotSeat:
            if seat.bot or seat.player is None:
                return BotSeat(bot=seat.bot)
            token = tokens.issue(seat.player, seconds, since=since)
            url = f"{base}/#{urlencode({'table': table.id, 'token': token})}"
            return ReservedSeat(player=lobby_player_of(seat.player, lobby.id), token=token, url=url)

        return Reservation(table=table.id, seats=[ticket(seat) for seat in table.seats])

    @routes.delete("/tables/{table}")
    async def cancel_table(table: TableInPath, lobby: Annotated[Lobby, with_key]) -> LobbyTable:
        """Cancels the lobby's table. One that has already ended keeps its result."""
        return lobby_table_of(await reservations.cancel(lobby, table), lobby.id)

    @routes.get("/feed")
    async def get_feed(
        query: Annotated[FeedQuery, Query()], lobby: Annotated[Lobby, with_key]
    ) -> FeedPage:
        """The lobby's notices, in order."""
        now = clock.now()
        after = _checked_cursor(query.after, now)
        entries, following = await lobbies.feed_of(lobby).read(now, after, query.limit)
        return FeedPage(items=[json.loads(entry.notice) for entry in entries], next=following)

    return routes


def checked_key(key: str | None) -> str | None:
    if key is not None and not 1 <= len(key.strip()) <= _KEY_LENGTH:
        message = f"`{KEY_HEADER}` must have 1 to {_KEY_LENGTH} characters."
        raise Refusal("invalid_request", message, KEY_HEADER)
    return key and key.strip()


def _checked_cursor(after: str, now: int) -> str:
    # One from the future would hide every notice until then.
    if after and not (
        re.fullmatch("[0-9]{1,15}-[0-9]{1,9}", after) and position_of(after)[0] < now + HOUR
    ):
        raise Refusal("invalid_request", "`after`: must be the `next` of an earlier page.", "after")
    return after
