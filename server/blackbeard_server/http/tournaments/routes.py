"""Making, entering, reading and directing tournaments."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request

from blackbeard_protocol import tournaments as wire
from blackbeard_protocol.errors import Refusal, quoted
from blackbeard_server.http.bearers import Bearer, Bearers
from blackbeard_server.http.callers import Callers, authorization_of
from blackbeard_server.http.lobby import checked_key
from blackbeard_server.http.reading import router
from blackbeard_server.http.tournaments.queries import (
    DealQuery,
    StandingsQuery,
    TournamentInPath,
    TournamentQuery,
)
from blackbeard_server.lobbies.identity import lobby_id_in
from blackbeard_server.lobbies.reservations import KEY_HEADER
from blackbeard_server.tournaments import commands
from blackbeard_server.tournaments.book import Book
from blackbeard_server.tournaments.desk import Desk
from blackbeard_server.tournaments.state import Asker

_KEY_HELP = "Up to 256 characters. The same key and body give the same tournament."
_CREDENTIALS: list[dict[str, list[str]]] = [
    {"playerToken": []},
    {"lobbyKey": []},
    {"adminToken": []},
]
_ANYONE = {"security": [*_CREDENTIALS, {}]}
_SOMEONE = {"security": _CREDENTIALS}

_Shown = wire.LobbyTournament | wire.Tournament


def tournament_routes(callers: Callers, bearers: Bearers, desk: Desk) -> APIRouter:
    routes, show = router("tournaments"), desk.showing.tournament

    async def whoever(request: Request) -> Asker:
        scheme, credential = authorization_of(request)
        is_token = scheme == "bearer" and not lobby_id_in(credential)
        if is_token and not await callers.is_trusted(request):
            return _asker_of(await bearers.player(request))
        onlooker = await callers.onlooker(request)
        return Asker(lobby=onlooker.lobby, operator=onlooker.operator)

    async def somebody(request: Request) -> Asker:
        if (asker := await whoever(request)) == Asker():
            message = "Send a player's token or a lobby's key as `Authorization: Bearer`."
            raise Refusal("invalid_token", message, "Authorization")
        return asker

    anyone, someone, player = Depends(whoever), Depends(somebody), Depends(bearers.player)

    async def shown(books: list[Book], asker: Asker) -> list[wire.Tournament]:
        return await asyncio.gather(*(show(book, asker) for book in books))

    @routes.post("/tournaments", openapi_extra=_SOMEONE)
    async def create_tournament(
        request: Request,
        asked: wire.LobbyTournamentRequest,
        asker: Annotated[Asker, someone],
        key: Annotated[str | None, Header(alias=KEY_HEADER, description=_KEY_HELP)] = None,
    ) -> _Shown:
        """A tournament, which the caller directs."""
        book = await desk.make(asker, asked, checked_key(key), callers.source(request))
        return await show(book, asker)

    @routes.get("/tournaments", openapi_extra=_ANYONE)
    async def get_tournaments(
        query: Annotated[TournamentQuery, Query()], asker: Annotated[Asker, anyone]
    ) -> wire.LobbyTournamentPage | wire.TournamentPage:
        """The public tournaments; with a key, the lobby's own."""
        lobby = asker.lobby.id if asker.lobby else None
        books, following = await desk.listed(query.status, query.after, query.limit, lobby, True)
        page = wire.LobbyTournamentPage if lobby else wire.TournamentPage
        return page.model_validate({"tournaments": await shown(books, asker), "next": following})

    @routes.get("/me/tournaments")
    async def get_my_tournaments(
        query: Annotated[TournamentQuery, Query()], me: Annotated[Bearer, player]
    ) -> wire.TournamentPage:
        """Those that the player has entered or made: the unended, and about 100 others."""
        books, following = await desk.own(me.player.id, query.status, query.after, query.limit)
        return wire.TournamentPage(tournaments=await shown(books, _asker_of(me)), next=following)

    @routes.get("/tournaments/{tournament}", openapi_extra=_ANYONE)
    async def get_tournament(
        tournament: TournamentInPath, asker: Annotated[Asker, anyone]
    ) -> _Shown:
        """A tournament as it stands. `daily` is today's deal of the day."""
        return await show(await desk.open(tournament), asker)

    @routes.put("/tournaments/{tournament}/entry")
    async def enter_tournament(
        request: Request, tournament: TournamentInPath, me: Annotated[Bearer, player]
    ) -> wire.Tournament:
        """Enters the player. In a solo, this opens their one table."""
        book = await desk.enter(tournament, _asker_of(me), callers.source(request))
        return await show(book, _asker_of(me))

    @routes.delete("/tournaments/{tournament}/entry")
    async def withdraw_from_tournament(
        tournament: TournamentInPath, me: Annotated[Bearer, player]
    ) -> wire.Tournament:
        """Withdraws the player. Once it has started, they and their results stay in it."""
        return await show(await desk.withdraw(tournament, me.player.id), _asker_of(me))

    @routes.get("/tournaments/{tournament}/standings", openapi_extra=_ANYONE)
    async def get_standings(
        tournament: TournamentInPath,
        query: Annotated[StandingsQuery, Query()],
        asker: Annotated[Asker, anyone],
    ) -> wire.LobbyTournamentStandings | wire.TournamentStandings:
        """The entrants, best first. With over 300, it may be up to a minute old."""
        if query.around and asker.player is None:
            raise Refusal("invalid_token", "`around` needs a player's token.", "Authorization")
        around = asker.player.id if asker.player and query.around and not query.after else None
        book = await desk.ranked(tournament)
        return await desk.showing.standings(book, asker, query.after, query.limit, around)

    @routes.get(
        "/tournaments/{tournament}/deals/{deal}", dependencies=[anyone], openapi_extra=_ANYONE
    )
    async def get_deal(
        tournament: TournamentInPath, deal: str, query: Annotated[DealQuery, Query()]
    ) -> wire.TournamentDeal:
        """A deal of an ended tournament, counted from 1 across its games, with its results."""
        if not (deal.isascii() and deal.isdigit() and len(deal) < 10):
            message = f"`deal`: must be a number from 1, not {quoted(deal)}."
            raise Refusal("invalid_request", message, "deal")
        book = await desk.open(tournament)
        return await desk.showing.deal(book, int(deal), int(query.after or 0), query.limit)

    @routes.post("/tournaments/{tournament}/start", openapi_extra=_SOMEONE)
    async def start_tournament(
        tournament: TournamentInPath, asker: Annotated[Asker, someone]
    ) -> _Shown:
        """The director starts it now."""
        return await show(await desk.direct(tournament, asker, commands.start), asker)

    @routes.post("/tournaments/{tournament}/end", openapi_extra=_SOMEONE)
    async def end_tournament(
        tournament: TournamentInPath, asker: Annotated[Asker, someone]
    ) -> _Shown:
        """The director ends it, with just the deals that some entrant has finished."""
        return await show(await desk.direct(tournament, asker, commands.end), asker)

    @routes.post("/tournaments/{tournament}/disqualify", openapi_extra=_SOMEONE)
    async def disqualify(
        tournament: TournamentInPath,
        asked: wire.DisqualifyRequest,
        asker: Annotated[Asker, someone],
    ) -> _Shown:
        """The director takes an entrant out of the standings and the field, for good."""
        return await show(await desk.disqualify(tournament, asker, asked.player), asker)

    @routes.delete("/tournaments/{tournament}", openapi_extra=_SOMEONE)
    async def cancel_tournament(
        tournament: TournamentInPath, asker: Annotated[Asker, someone]
    ) -> _Shown:
        """The director cancels it. One that has already ended keeps its result."""
        return await show(await desk.direct(tournament, asker, commands.cancel), asker)

    return routes


def _asker_of(me: Bearer) -> Asker:
    return Asker(me.player, erased=me.profile.erased)
