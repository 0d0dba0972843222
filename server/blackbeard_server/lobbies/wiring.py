"""Puts together what a node does for lobbies."""

from functools import partial

from msgspec.structs import replace

from blackbeard_server.context import Context
from blackbeard_server.live_tables.outbox import Handler
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.backlog import measure_backlog
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.lobbies.reservations import Reservations
from blackbeard_server.lobbies.user_notices import UserNotices
from blackbeard_server.lobbies.user_tables import UserTables
from blackbeard_server.players.personal_data import Holding
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.table.state import Table


class LobbyParts:
    def __init__(self, context: Context, live: LiveParts, players: PlayerParts) -> None:
        clock, tables, users = context.clock, live.tables, players.users
        self.lobbies = lobbies = Lobbies(context.database, clock, context.settings, context.tasks)
        self.reservations = Reservations(tables, players.unended, users, clock, live.derived)
        self.user_tables = UserTables(users, players.lists, players.histories, tables, clock)

        players.personal_data.add(Holding("feeds", erase=lobbies.erase_player))
        user_notices = UserNotices(lobbies, clock)
        players.personal_data.add(Holding("user_notices", erase=user_notices.erased))
        players.reports.listeners.append(user_notices.reported)
        live.outbox.add(
            Handler(
                "notices",
                is_owed=lambda table: bool(table.notices),
                do=lobbies.deliver,
                cross_off=_without_delivered,
                after="results",  # A lobby that is told of the end then finds the ratings changed.
                names_people=True,
            )
        )
        context.every(1, lobbies.send_all)
        context.every(5, partial(measure_backlog, context.database, clock))


def _without_delivered(table: Table, done: Table) -> Table:
    return replace(table, notices=tuple(n for n in table.notices if n not in done.notices))
