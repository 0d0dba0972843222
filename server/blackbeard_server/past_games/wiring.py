"""Puts together what a node does with its archive."""

from blackbeard_server.archive.names import Names
from blackbeard_server.archive.pruning import prune
from blackbeard_server.archive.seasons import Seasons
from blackbeard_server.context import Context
from blackbeard_server.live_tables.outbox import Handler
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.wiring import LobbyParts
from blackbeard_server.past_games.intake import Intake
from blackbeard_server.past_games.naming import Naming
from blackbeard_server.past_games.personal import Personal
from blackbeard_server.past_games.voiding import Voiding
from blackbeard_server.players.personal_data import Holding
from blackbeard_server.players.wiring import PlayerParts


class PastParts:
    def __init__(
        self, context: Context, live: LiveParts, players: PlayerParts, lobby: LobbyParts
    ) -> None:
        self._context = context
        self.archive = archive = live.archive
        self.seasons = Seasons(archive.sql)
        self.naming = Naming(context, Names(archive.sql), players.profiles)
        self.intake = intake = Intake(context, archive, players)
        self.voiding = Voiding(live, players, lobby.lobbies, intake, context.clock)
        self.personal = personal = Personal(context, archive, players)

        players.personal_data.add(Holding("archive", personal.export, personal.erase))
        if archive.exists:
            live.outbox.add(
                Handler(
                    "archive", archive.is_owed, archive.queue, archive.cross_off, after="results"
                )
            )
            players.accounts.after_naming.append(self.naming.hear)
            context.every(0.5, intake.drain)
            context.every(1, self.naming.pass_on)
            context.every(1, personal.erase_owed)
            context.every(1, intake.measure)
            context.every(3, intake.find_missed)
            context.every(5, self.voiding.finish_all)
            context.every(30, self.prune)

    async def prune(self) -> None:
        context = self._context
        await prune(self.archive.sql, context.clock.now(), context.settings.archive_days)
