"""Puts together what a node does for tournaments."""

from functools import partial

from blackbeard_server.archive.pruning import oldest_kept
from blackbeard_server.archive.tournaments import ArchivedTournaments
from blackbeard_server.context import Context
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.wiring import LobbyParts
from blackbeard_server.past_games.wiring import PastParts
from blackbeard_server.players.personal_data import Holding
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.tournaments.own import OwnTournamentStore
from blackbeard_server.store.tournaments.tournaments import TournamentStore
from blackbeard_server.tournaments.desk import Desk
from blackbeard_server.tournaments.entries import Entries
from blackbeard_server.tournaments.making import Making
from blackbeard_server.tournaments.own import OwnTournaments
from blackbeard_server.tournaments.personal_data import PersonalData
from blackbeard_server.tournaments.runner import Runner
from blackbeard_server.tournaments.shelf import Shelf
from blackbeard_server.tournaments.showing import Showing
from blackbeard_server.tournaments.stages import Stages
from blackbeard_server.tournaments.tables import TournamentTables
from blackbeard_server.tournaments.voids import void


class TournamentParts:
    def __init__(
        self,
        context: Context,
        live: LiveParts,
        players: PlayerParts,
        lobby: LobbyParts,
        past: PastParts,
    ) -> None:
        clock, profiles, unended = context.clock, players.profiles, players.unended
        store = TournamentStore(context.database)
        archive = ArchivedTournaments(live.archive.sql) if live.archive.exists else None
        self._context = context
        self.shelf = shelf = Shelf(store, archive, clock)
        self.tables = tables = TournamentTables(
            store, live.tables, live.outbox, profiles, unended, clock
        )
        self.stages = stages = Stages(context, shelf, tables, profiles, lobby.lobbies)
        self.runner = runner = Runner(context, shelf, stages, tables)
        own = OwnTournaments(OwnTournamentStore(context.database), shelf, clock)
        entries = Entries(context, shelf, tables, own, players.accounts, unended)
        making = Making(context, shelf, own, live.fleet, players)
        showing = Showing(tables, profiles, clock)
        self.desk = Desk(shelf, making, entries, runner, showing, own, clock)

        data = PersonalData(shelf, own, entries)
        players.personal_data.add(Holding("tournaments", data.export, data.erase))
        live.outbox.add(runner.handler())
        past.voiding.listeners.append(partial(void, shelf, runner, clock))
        context.every(1, runner.sweep)
        context.every(30, self.prune)

    async def prune(self) -> None:
        if archive := self.shelf.archive:
            context = self._context
            await archive.prune(oldest_kept(context.clock.now(), context.settings.archive_days))
