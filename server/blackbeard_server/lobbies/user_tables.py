"""One user's tables, among those that their lobby hears of."""

from blackbeard_protocol.view import Status
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.lobbies.identity import player_for
from blackbeard_server.lobbies.projection import hears_of
from blackbeard_server.players.users import Users
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.store.tables.listing import entry_of
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.kinds import Viewer, refusal_for
from blackbeard_server.table.state import Table


class UserTables:
    def __init__(
        self,
        users: Users,
        lists: PlayerTables,
        histories: Histories,
        tables: LiveTables,
        clock: Clock,
    ) -> None:
        self._users = users
        self._lists = lists
        self._histories = histories
        self._tables = tables
        self._clock = clock

    async def page(
        self,
        lobby: Lobby,
        user_id: str,
        status: Status | None,
        after: str,
        most: int,
        newest_first: bool,
    ) -> tuple[list[Table], str | None]:
        """A page, and the cursor for the next."""
        player_id = await self._users.player_id(player_for(lobby, user_id))
        # In the order in which a table moves between the three, so that none is missed.
        table_ids = {*await self._lists.read(player_id), *await self._lists.left(player_id)}
        if status in (None, "ended"):
            table_ids |= {g.table for g in await self._histories.page(player_id, self._clock.now())}
        found = [
            table
            for table in await self._tables.read_many(list(table_ids))
            if table and status in (None, table.status)
            if not after or (entry_of(table) < after if newest_first else entry_of(table) > after)
            if table.seat_of(player_id) is not None and hears_of(lobby, table)
            if not refusal_for(table, Viewer(lobby=lobby.id))
        ]
        page = sorted(found, key=entry_of, reverse=newest_first)[:most]
        return page, entry_of(page[-1]) if len(found) > most else None
