"""Carries ended tables from Redis into the archive, in batches."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_server.archive import values, writing
from blackbeard_server.archive.archive import Archive, is_kept, may_read
from blackbeard_server.archive.pruning import oldest_kept
from blackbeard_server.archive.seasons import take_back
from blackbeard_server.archive.writing import Entry, Sitter
from blackbeard_server.context import Context
from blackbeard_server.lobbies.projection import hears_of
from blackbeard_server.past_games.season_scores import season_scores
from blackbeard_server.players.wiring import PlayerParts
from blackbeard_server.store.archiving.backlog import Waiting
from blackbeard_server.store.lobbies.lobbies import Lobby
from blackbeard_server.store.players.histories import cursor_of
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.errors import Unavailable
from blackbeard_server.store.tables import codec
from blackbeard_server.support import metrics
from blackbeard_server.table.kinds import Viewer
from blackbeard_server.table.play import lobbies_at
from blackbeard_server.table.state import Player, Table

log = structlog.get_logger(__name__)

CLAIM_MS = 10_000
_READ_AT_ONCE = 2
_WRITTEN_AT_ONCE = 32
"""Both are small so that no turn of the event loop is long, since a card may be waiting."""
_REST_SECONDS = 0.02


class Intake:
    def __init__(self, context: Context, archive: Archive, players: PlayerParts) -> None:
        self._clock = context.clock
        self._status = context.status
        self._days = context.settings.archive_days
        self._archive = archive
        self._backlog = archive.backlog
        self._players = players

    async def drain(self) -> None:
        """An overloaded node leaves the backlog to the others, or until it has recovered."""
        await self._archive.sql.check_back()
        while not self._status.overloaded:
            now = self._clock.now()
            if not (table_ids := await self._backlog.claim(now, now + CLAIM_MS, 1)):
                return
            for start in range(0, len(table_ids), _WRITTEN_AT_ONCE):
                await self.take(table_ids[start : start + _WRITTEN_AT_ONCE])
            await asyncio.sleep(_REST_SECONDS)

    async def take(self, table_ids: Sequence[str]) -> None:
        """Archives each as it now stands. One that cannot be read stays in the backlog."""
        entries: list[Entry] = []
        discarded: list[Table] = []
        revisions: dict[str, bytes] = {}

        async def read(table_id: str) -> None:
            try:
                if waiting := await self._backlog.read(table_id):
                    table = codec.decode(table_id, waiting.state)
                    if table.discarded:
                        discarded.append(table)
                    elif is_kept(table) and not self.is_too_old(table.since):
                        entries.append(await self._entry(table, waiting))
                revisions[table_id] = waiting.revision if waiting else b""
            except codec.Unreadable:
                log.error("table_unreadable", table=table_id)
            except Refusal:
                pass
            except Exception:
                log.exception("table_failed", table=table_id)

        for start in range(0, len(table_ids), _READ_AT_ONCE):
            await asyncio.gather(*map(read, table_ids[start : start + _READ_AT_ONCE]))
        entries.sort(key=lambda entry: entry.table.since)
        metrics.ARCHIVED.inc(await writing.store(self._archive.sql, entries, self._clock.now()))
        await self._withdraw(discarded)
        now = self._clock.now()
        await asyncio.gather(*(self._backlog.finish(*each, now) for each in revisions.items()))

    async def find_missed(self) -> None:
        """Queues the games that Redis has and the archive lacks: those that an earlier release
        ended, or that ended before there was an archive, or after the copy that was restored."""
        await self._archive.sql.check_back()
        for partition in range(keys.PARTITIONS):
            with suppress(Unavailable):
                async for found in self._backlog.search(partition):
                    if ended := [each for each in found if not self.is_too_old(each.ended_at)]:
                        known = await self._archive.games.known([each.table_id for each in ended])
                        missed = [each.table_id for each in ended if each[:2] not in known]
                        now = self._clock.now()
                        await asyncio.gather(*(self._backlog.add(each, now) for each in missed))
                        await asyncio.sleep(_REST_SECONDS)

    async def measure(self) -> None:
        metrics.ARCHIVE_BACKLOG.set(await self._backlog.size())

    def is_too_old(self, ended_at: int) -> bool:
        return ended_at < oldest_kept(self._clock.now(), self._days)

    async def _entry(self, table: Table, waiting: Waiting) -> Entry:
        if not table.counted:
            await self._players.results.count(table)
        scores = season_scores(table)
        sitters = await asyncio.gather(
            *(
                self._sitter(table, number, seat.player, scores.get(number))
                for number, seat in enumerate(table.seats)
                if seat.player and seat.is_person
            )
        )
        value = values.pack(table, waiting.timeline, waiting.state)
        return Entry(table, value, sitters, _audience(table))

    async def _sitter(self, table: Table, seat: int, player: Player, score: int | None) -> Sitter:
        profile, change = await asyncio.gather(
            self._players.profiles.read(player.id), self._rating_change(table, seat, player)
        )
        name = None if player.generation < profile.erased else profile.name or player.name
        return Sitter(seat, player, name, change, score)

    async def _rating_change(self, table: Table, seat: int, player: Player) -> int | None:
        if not table.rating_changes:
            return None
        # A longer id sorts just above its own.
        above = cursor_of(table.since, table.id + "0")
        for game in await self._players.histories.page(player.id, self._clock.now(), above, 1):
            if (game.table, game.created_at) == (table.id, table.created_at):
                return game.rating_change
        change = table.rating_changes[seat]
        return change.points if change else None

    async def _withdraw(self, tables: Sequence[Table]) -> None:
        if not tables:
            return
        known = await self._archive.games.known([table.id for table in tables])
        for table in tables:
            if number := known.get((table.id, table.created_at)):
                async with self._archive.sql.writing() as connection:
                    await take_back(connection, number, table)
                    await writing.remove(connection, [number])


def _audience(table: Table) -> dict[str, bool]:
    """Whatever each lobby's --all-tables says now, since that may change."""

    def hears(lobby_id: str, all_tables: bool) -> bool:
        return hears_of(Lobby(lobby_id, "", "", "", "", all_tables=all_tables), table)

    return {
        lobby_id: hears(lobby_id, False)
        for lobby_id in lobbies_at(table)
        if hears(lobby_id, True) and may_read(table, Viewer(lobby=lobby_id))
    }
