"""Opens and cancels a lobby's tables."""

import json
from functools import partial

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.lobby import LobbyTableRequest
from blackbeard_server.live_tables import ids
from blackbeard_server.live_tables.derived_ids import DerivedIds
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.lobbies.blame import blaming
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.lobbies.projection import is_own
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.players.users import Users
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.clock import HOUR
from blackbeard_server.table.opening import check_origin, open_lobby_table
from blackbeard_server.table.play import end
from blackbeard_server.table.state import Change, LobbyTerms, Player, Table

KEY_HEADER = "Idempotency-Key"
_AHEAD_DAYS = 365


class Reservations:
    def __init__(
        self,
        tables: LiveTables,
        unended: UnendedTables,
        users: Users,
        clock: Clock,
        derived: DerivedIds,
    ) -> None:
        self._tables = tables
        self._unended = unended
        self._users = users
        self._clock = clock
        self._derived = derived

    async def reserve(self, lobby: Lobby, request: LobbyTableRequest, key: str | None) -> Table:
        """A new table, or the one that this key has already opened."""
        _check(request, self._clock.now())
        origin = ids.origin_of(
            json.dumps(request.model_dump(exclude_defaults=True), sort_keys=True)
        )
        same_request = partial(check_origin, origin=origin, field=KEY_HEADER)
        table_id = ids.new_table_id()
        if key is not None:
            table_id = await self._derived.of("reserve", lobby.id, key)
        live = self._tables[table_id]
        if key is not None and await live.read() is not None:
            return await live.change(same_request)
        terms = LobbyTerms(
            lobby.id,
            request.no_show,
            json.dumps(request.metadata, ensure_ascii=False),
            request.when_deserted,
            request.not_before,
            request.return_url,
        )
        sitters = [await self._sitter(lobby, request, n) for n in range(len(request.seats))]
        now = self._clock.now()
        opening = open_lobby_table(
            table_id, ids.new_seed(), now, request.options, sitters, terms, request.join_seconds
        )
        await self._list_for_players(opening)
        return await live.change(same_request, opening=replace(opening, origin=origin))

    async def cancel(self, lobby: Lobby, table_id: str) -> Table:
        def end_own(table: Table, now: int) -> Change:
            if not is_own(lobby, table):
                raise Refusal("forbidden", "Only the lobby that opened a table may cancel it.")
            return end(table, now, "cancelled", "lobby")

        return await self._tables[table_id].change(end_own)

    async def _sitter(self, lobby: Lobby, request: LobbyTableRequest, number: int) -> Player | str:
        seat = request.seats[number]
        if seat.player is None:
            return str(seat.bot)
        user = player_for(lobby, seat.player.id, seat.player.name, seat.player.avatar)
        with blaming(f"seats.{number}.player.id", "banned"):
            return await self._users.vouch(user, seated=True, rated=request.rated)

    async def _list_for_players(self, table: Table) -> None:
        most = self._unended.most
        for player_id in table.listed_for:
            # A repeat of this request may have opened this very table meanwhile.
            if sum(other.id != table.id for other in await self._unended.of(player_id)) >= most:
                field = f"seats.{table.seat_of(player_id)}.player.id"
                message = (
                    f"`{field}`: this player sits at {most} unended tables, which is the limit."
                )
                raise Refusal("too_many_tables", message, field)
        for player_id in table.listed_for:
            await self._unended.add(player_id, table.id)


def _check(request: LobbyTableRequest, now: int) -> None:
    if (request.not_before or now) > now + _AHEAD_DAYS * 24 * HOUR:
        message = f"`not_before`: may be {_AHEAD_DAYS} days ahead at most."
        raise Refusal("invalid_request", message, "not_before")
    users = [seat.player.id if seat.player else None for seat in request.seats]
    if not any(users):
        raise Refusal("invalid_request", "`seats`: at least one must be a player's.", "seats")
    for number, user in enumerate(users):
        if user is not None and users.index(user) != number:
            field = f"seats.{number}.player.id"
            message = f"`{field}`: this player already has seat {users.index(user)}."
            raise Refusal("invalid_request", message, field)
