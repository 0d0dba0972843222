"""Makes an ended game stop counting.

It begins with one transaction in the archive, which also notes that the void is unfinished. All
that follows is safe to repeat, and some node repeats it until the note has been taken away.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.archive import voids
from blackbeard_server.archive.archive import is_kept
from blackbeard_server.archive.games import Archived
from blackbeard_server.archive.sql import ArchiveAway, NoArchive
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.wiring import LiveParts
from blackbeard_server.lobbies.lobbies import Lobbies
from blackbeard_server.lobbies.projection import is_own
from blackbeard_server.past_games.intake import Intake
from blackbeard_server.players.leaderboard import newest_rated
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.players.histories import KEPT_MS, MOST_GAMES
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Change, Notice, Player, Table
from blackbeard_server.table.statistics import statistics_of

_REPEATABLE_MS = KEPT_MS // 2
"""Well within the time for which a profile remembers what it has taken back."""


class Voiding:
    def __init__(
        self, live: LiveParts, players: PlayerParts, lobbies: Lobbies, intake: Intake, clock: Clock
    ) -> None:
        self.listeners: list[Callable[[Table], Awaitable[None]]] = []
        """Each is given a game that was voided, before its lobby hears. It may come again."""
        self._tables = live.tables
        self._archive = live.archive
        self._players = players
        self._lobbies = lobbies
        self._intake = intake
        self._clock = clock

    async def void(self, table_id: str, lobby: Lobby | None) -> Table:
        """For that lobby, or else for the operator."""
        if not self._archive.exists:
            raise NoArchive
        table = await self._tables.find(table_id)
        if lobby and not is_own(lobby, table):
            raise Refusal("forbidden", "Only the lobby that opened a table may void it.")
        table.require_status("ended", "void it yet")
        if table.game is None or table.rig:
            message = "There is nothing to void: this table never started, or was rigged."
            raise Refusal("wrong_status", message)
        if not is_kept(table):
            # Marked first: if this node dies, the void is finished once the game is archived.
            await self._mark(table)
            await self._spread(table, {})
            return replace(table, voided=True)
        game, now = await self._archived(table), self._clock.now()
        if await voids.begin(self._archive.sql, game, now):
            await self._finish(game)
        elif (game.voided_at or now) > now - _REPEATABLE_MS:
            # Redis may have been restored to before the void.
            await self._spread(table, game.rating_changes, tell=not table.voided)
        return replace(table, voided=True)

    async def finish_all(self) -> None:
        for game in await self._archive.games.numbered(await voids.unfinished(self._archive.sql)):
            with suppress(Refusal):
                await self._finish(game)

    async def _archived(self, table: Table) -> Archived:
        for _ in range(2):
            game = await self._archive.games.newest(table.id)
            if game and game.table.created_at == table.created_at:
                return game
            await self._intake.take([table.id])
        if self._intake.is_too_old(table.since):
            raise Refusal("not_found", "This game is older than the archive keeps.")
        raise ArchiveAway

    async def _finish(self, game: Archived) -> None:
        await self._spread(game.table, game.rating_changes)
        await voids.finish(self._archive.sql, game.number)

    async def _spread(
        self, table: Table, changes: dict[int, int | None], tell: bool = True
    ) -> None:
        stored = await self._tables[table.id].read()
        if stored and stored.created_at == table.created_at:
            table = stored  # With any notices that must go first.
            if not table.counted:
                await self._players.results.count(table)
        sums = statistics_of(table)
        for number, seat in enumerate(table.seats):
            if seat.player and seat.is_person:
                await self._take_back(seat.player, table, sums[number], changes.get(number))
        await self._mark(table)
        table = replace(table, voided=True)
        for listener in self.listeners:
            await listener(table)
        if not tell:
            return
        # Never stored in the table, where release 1.1 would take it for `table_ended`.
        notice = Notice("table_voided", at=self._clock.now())
        await self._lobbies.deliver(replace(table, notices=(*table.notices, notice)))

    async def _mark(self, table: Table) -> None:
        with suppress(TableNotFound):
            await self._tables[table.id].change(partial(_voided, created_at=table.created_at))

    async def _take_back(
        self, player: Player, table: Table, sums: dict[str, int], change: int | None
    ) -> None:
        now = self._clock.now()
        history = await self._players.histories.page(player.id, now)
        listed = {(game.table, game.created_at): game for game in history}
        if game := listed.get((table.id, table.created_at)):
            change = game.rating_change
        elif table.since > (history[-1].ended_at if len(history) == MOST_GAMES else now - KEPT_MS):
            return  # It would be listed if it had counted. Redis may be an older copy.
        voided = await self._players.voided.of(player.id) | {(table.id, table.created_at)}
        rated_at = newest_rated(history, voided) or 0
        await self._players.voided.take_back(player, now, table, sums, change, rated_at)


def _voided(table: Table, now: int, created_at: int) -> Change:
    same = table.created_at == created_at and table.status == "ended"
    return Change(replace(table, voided=True) if same and not table.voided else table)
