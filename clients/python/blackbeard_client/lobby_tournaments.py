"""For a lobby: direct tournaments of your own users."""

from collections.abc import AsyncGenerator, Sequence
from typing import Any, Protocol, Unpack

from blackbeard_client import _http
from blackbeard_client._http import Model
from blackbeard_client.client import TableOptions
from blackbeard_protocol.lobby import User
from blackbeard_protocol.tournaments import (
    LobbyTournament,
    LobbyTournamentPage,
    LobbyTournamentStanding,
    LobbyTournamentStandings,
    TournamentDeal,
    TournamentFormat,
    TournamentStatus,
)


class _Ask(Protocol):
    async def __call__(self, method: str, path: str, model: type[Model], **parts: Any) -> Model: ...


class LobbyTournaments:
    """`LobbyClient.tournaments`. Each `id` is that of one of this lobby's own."""

    def __init__(self, ask: _Ask) -> None:
        self._ask = ask

    async def create(
        self,
        format: TournamentFormat,
        *,
        idempotency_key: str | None = None,
        name: str | None = None,
        seats: int | None = None,
        games: int | None = None,
        starts_at: int | None = None,
        ends_at: int | None = None,
        players: Sequence[User] | None = None,
        listed: bool | None = None,
        metadata: Any = None,
        **options: Unpack[TableOptions],
    ) -> LobbyTournament:
        """Makes a tournament. With `players`, it takes just those, and enters them at once.

        `listed` is the tournament's `public`, which is also the name of a table's option.
        """
        body = {
            "format": format,
            "name": name,
            "seats": seats,
            "games": games,
            "starts_at": starts_at,
            "ends_at": ends_at,
            "players": None if players is None else [user.model_dump() for user in players],
            "public": listed,
            "metadata": metadata,
            "options": options,
        }
        key = _http.new_key() if idempotency_key is None else idempotency_key
        parts = {"json": body, "headers": {"Idempotency-Key": key.encode()}}
        return await self._ask("POST", "/v1/tournaments", LobbyTournament, **parts)

    async def get(self, id: str) -> LobbyTournament:
        """It as it stands."""
        return await self._ask("GET", _path(id), LobbyTournament)

    async def all(
        self, status: TournamentStatus | None = None
    ) -> AsyncGenerator[LobbyTournament, None]:
        """Newest first. Pages are fetched as needed."""
        after: str | None = ""
        while after is not None:
            query = {"status": status, "after": after}
            page = await self._ask("GET", "/v1/tournaments", LobbyTournamentPage, params=query)
            for tournament in page.tournaments:
                yield tournament
            after = page.next

    async def start(self, id: str) -> LobbyTournament:
        """Starts it now."""
        return await self._ask("POST", f"{_path(id)}/start", LobbyTournament)

    async def end(self, id: str) -> LobbyTournament:
        """Ends it, with just the deals that some entrant has finished."""
        return await self._ask("POST", f"{_path(id)}/end", LobbyTournament)

    async def cancel(self, id: str) -> LobbyTournament:
        """Cancels it. One that has already ended keeps its result."""
        return await self._ask("DELETE", _path(id), LobbyTournament)

    async def disqualify(self, id: str, player_id: str) -> LobbyTournament:
        """Takes a player out of the standings and the field. Give `player.id`, not your own."""
        body = {"player": player_id}
        return await self._ask("POST", f"{_path(id)}/disqualify", LobbyTournament, json=body)

    async def standings(self, id: str) -> AsyncGenerator[LobbyTournamentStanding, None]:
        """Best first. Pages are fetched as needed."""
        after: str | None = ""
        while after is not None:
            path, query = f"{_path(id)}/standings", {"after": after}
            page = await self._ask("GET", path, LobbyTournamentStandings, params=query)
            for standing in page.players:
                yield standing
            after = page.next

    async def deal(self, id: str, number: int) -> TournamentDeal:
        """A deal of an ended one, counted from 1 across its games, with all its results."""
        path, results, after = f"{_path(id)}/deals/{number}", [], ""
        while True:
            page = await self._ask(
                "GET", path, TournamentDeal, params={"after": after, "limit": 500}
            )
            results += page.results
            if page.next is None:
                return page.model_copy(update={"results": results})
            after = page.next


def _path(id: str) -> str:
    return f"/v1/tournaments/{_http.segment(id)}"
