"""For a lobby: seat your own users, and learn how their games end."""

import secrets
from collections.abc import AsyncGenerator, Mapping, Sequence
from typing import Any, Self, Unpack
from urllib.parse import quote

from pydantic import TypeAdapter

from blackbeard_client import _http
from blackbeard_client._address import Address
from blackbeard_client._http import Model
from blackbeard_client.client import TableOptions
from blackbeard_client.errors import Closed
from blackbeard_client.lobby_tournaments import LobbyTournaments
from blackbeard_protocol.archive import GamePage, LobbySeason, LobbySeasonStanding, UserProfile
from blackbeard_protocol.fields import BotLevel
from blackbeard_protocol.lobby import (
    IssuedToken,
    LobbyLeaderboard,
    LobbyRecord,
    LobbyStanding,
    LobbyTable,
    LobbyTablePage,
    NoShow,
    Reservation,
    User,
    UserStatus,
    WhenDeserted,
)
from blackbeard_protocol.notices import (
    AnyNotice,
    FeedPage,
    TableEnded,
    TableStarted,
    TableVoided,
    TournamentEnded,
    TurnWaiting,
    UserErased,
    UserReported,
)
from blackbeard_protocol.timeline import Timeline
from blackbeard_protocol.view import Status

__all__ = [
    "AnyNotice",
    "LobbyClient",
    "TableEnded",
    "TableStarted",
    "TableVoided",
    "TournamentEnded",
    "TurnWaiting",
    "User",
    "UserErased",
    "UserReported",
    "read_notice",
]

_NOTICE: TypeAdapter[AnyNotice] = TypeAdapter(AnyNotice)


def read_notice(payload: Mapping[str, Any]) -> AnyNotice:
    """A webhook's notice. Check its signature first, with the `standardwebhooks` library."""
    return _NOTICE.validate_python(dict(payload))


def _given(**fields: Any) -> dict[str, Any]:
    """An older server would refuse a field that it does not know, even as null."""
    return {name: value for name, value in fields.items() if value is not None}


class LobbyClient:
    """Use it with `async with`. It repeats a request that met a lost link or a busy server.

    Args:
        url: The server's address.
        key: From `blackbeard lobby add`.
        timeout: The seconds to wait for each answer.
    """

    def __init__(self, url: str, key: str, *, timeout: float = 8.0) -> None:
        self._session = _http.session(Address.parse(url), timeout)
        self._session.headers["Authorization"] = f"Bearer {key.strip()}"
        self.tournaments = LobbyTournaments(self._ask)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.aclose()

    async def create_token(
        self, user: User, *, token_seconds: int | None = None, adopt: str | None = None
    ) -> IssuedToken:
        """A token with which that user's client can connect.

        With a guest's token as `adopt`, a user who has never played becomes that player.
        """
        body = _given(player=user.model_dump(), token_seconds=token_seconds, adopt=adopt)
        return await self._ask("POST", "/v1/tokens", IssuedToken, json=body)

    async def user(self, user_id: str) -> UserProfile:
        """A user's statistics, rank and ban, and whom they sat with most."""
        return await self._ask("GET", "/v1/users", UserProfile, params={"id": user_id})

    async def ban(self, user_id: str, *, until: int | None = None) -> UserStatus:
        """Voids a user's tokens and refuses them new ones, `until` a time in milliseconds."""
        body = _given(id=user_id, until=until)
        return await self._ask("POST", "/v1/users/ban", UserStatus, json=body)

    async def unban(self, user_id: str) -> UserStatus:
        """Ends a user's ban. Their old tokens stay void."""
        return await self._ask("POST", "/v1/users/unban", UserStatus, json={"id": user_id})

    async def erase(self, user_id: str) -> UserStatus:
        """Erases a user's name, id and history from the server, for good."""
        return await self._ask("POST", "/v1/users/erase", UserStatus, json={"id": user_id})

    async def create_table(
        self,
        seats: Sequence[User | BotLevel],
        *,
        idempotency_key: str | None = None,
        join_seconds: int | None = None,
        no_show: NoShow | None = None,
        metadata: Any = None,
        token_seconds: int | None = None,
        rated: bool | None = None,
        not_before: int | None = None,
        when_deserted: WhenDeserted | None = None,
        return_url: str | None = None,
        **options: Unpack[TableOptions],
    ) -> Reservation:
        """Opens a table that keeps these seats, and starts once each user has joined.

        Give your match's id as `idempotency_key` to get the same table after your own restart.
        """
        body = _given(
            seats=[
                {"player": seat.model_dump()} if isinstance(seat, User) else {"bot": seat}
                for seat in seats
            ],
            options=options,
            join_seconds=join_seconds,
            no_show=no_show,
            metadata=metadata,
            token_seconds=token_seconds,
            rated=rated,
            not_before=not_before,
            when_deserted=when_deserted,
            return_url=return_url,
        )
        key = secrets.token_hex(16) if idempotency_key is None else idempotency_key
        headers = {"Idempotency-Key": key.encode()}
        return await self._ask("POST", "/v1/tables", Reservation, json=body, headers=headers)

    async def cancel_table(self, table_id: str) -> LobbyTable:
        """Cancels a table. One that has already ended keeps its result."""
        return await self._ask("DELETE", _http.table_path(table_id), LobbyTable)

    async def void(self, table_id: str) -> LobbyTable:
        """Takes an ended game out of ratings, statistics, seasons and standings, for good."""
        return await self._ask("POST", f"{_http.table_path(table_id)}/void", LobbyTable)

    async def tables(
        self, status: Status | None = None, *, user: str | None = None
    ) -> AsyncGenerator[LobbyTable, None]:
        """This lobby's tables, or one user's, oldest first. Pages are fetched as needed."""
        after = None
        while True:
            query = _given(status=status, user=user, after=after)
            page = await self._ask("GET", "/v1/tables", LobbyTablePage, params=query)
            for table in page.tables:
                yield table
            if (after := page.next) is None:
                return

    async def snapshot(self, table_id: str) -> LobbyTable:
        """One of this lobby's tables, as it stands."""
        return await self._ask("GET", _http.table_path(table_id), LobbyTable)

    async def record(self, table_id: str) -> LobbyRecord:
        """All that happened at one of this lobby's ended tables."""
        return await self._ask("GET", f"{_http.table_path(table_id)}/record", LobbyRecord)

    async def timeline(self, table_id: str) -> Timeline:
        """Who came and went at one of this lobby's tables, and whose turns ran out."""
        return await self._ask("GET", f"{_http.table_path(table_id)}/timeline", Timeline)

    async def leaderboard(self) -> AsyncGenerator[LobbyStanding, None]:
        """This lobby's users by rating, best first. Pages are fetched as needed."""
        after = None
        while True:
            page = await self._ask(
                "GET", "/v1/leaderboard", LobbyLeaderboard, params={"after": after}
            )
            for standing in page.players:
                yield standing
            if (after := page.next) is None:
                return

    async def season(self, month: str = "current") -> AsyncGenerator[LobbySeasonStanding, None]:
        """This lobby's users in a month like `2027-01`, best first. Pages are fetched as needed."""
        after = None
        while True:
            path = f"/v1/seasons/{quote(month, safe='')}"
            page = await self._ask("GET", path, LobbySeason, params={"after": after})
            for standing in page.players:
                yield standing
            if (after := page.next) is None:
                return
            month = page.season  # `current` may turn meanwhile.

    async def games(
        self,
        after: str | None = None,
        *,
        since: int | None = None,
        until: int | None = None,
        user: str | None = None,
    ) -> GamePage:
        """The archived games after an earlier page's `next`. The times are in milliseconds."""
        query = _given(after=after, since=since, until=until, user=user)
        return await self._ask("GET", "/v1/games", GamePage, params=query)

    async def feed(self, after: str | None = None) -> FeedPage:
        """The notices after an earlier page's `next`, or else the oldest that are kept."""
        return await self._ask("GET", "/v1/feed", FeedPage, params={"after": after})

    async def _ask(self, method: str, path: str, model: type[Model], **parts: Any) -> Model:
        if self._session.is_closed:
            raise Closed("The lobby client is closed.")
        request = self._session.build_request(method, path, **parts)
        return await _http.send(self._session, request, model)
