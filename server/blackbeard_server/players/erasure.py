"""Erases a player from everything that is stored."""

import asyncio
from collections.abc import Sequence
from functools import partial

import structlog

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.outbox import Outbox
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.personal_data import PersonalData
from blackbeard_server.store.players.erasures import Erasure, ErasureQueue
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.lists import PlayerTables
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.erasure import erase_player
from blackbeard_server.table.state import Table

log = structlog.get_logger(__name__)

_IN_FLIGHT_MS = 3000
"""By then, a change that was decided before the erasure has been stored or has failed."""
_HOLD_MS = 20_000
_TABLES_A_SECOND = 5000


class Eraser:
    """The request erases all that a player's lists lead to. Then some node does it again, and
    reads every stored table: the lists are bounded, and the first release kept none of ended ones.
    """

    def __init__(
        self,
        profiles: Profiles,
        queue: ErasureQueue,
        lists: PlayerTables,
        histories: Histories,
        tables: LiveTables,
        clock: Clock,
        outbox: Outbox,
        personal_data: PersonalData,
    ) -> None:
        self._profiles = profiles
        self._queue = queue
        self._lists = lists
        self._histories = histories
        self._tables = tables
        self._clock = clock
        self._outbox = outbox
        self._personal_data = personal_data

    async def erase(self, player_id: str, lobby: str | None = None) -> None:
        """`lobby` is the player's own, which a user of whom no profile is stored still has."""
        now = self._clock.now()
        lobby = lobby or (await self._profiles.read(player_id)).lobby
        listed = await self._lists.read(player_id) + await self._lists.left(player_id)
        listed += [game.table for game in await self._histories.page(player_id, now)]
        profile = await self._profiles.erase(player_id, now, lobby, now + _IN_FLIGHT_MS)
        erasure = Erasure(player_id, profile.generation, lobby)
        await self._clear_tables(listed, [erasure])
        await self._personal_data.erase(erasure)

    async def complete_due(self) -> None:
        now = self._clock.now()
        if not (erasures := await self._queue.claim(now, now + _HOLD_MS)):
            return
        cleared = {erasure for erasure in erasures if await self._clears_elsewhere(erasure)}
        erased, found, held_at = {erasure.player_id for erasure in erasures}, set(), now
        async for seated in self._queue.every_table():
            table_ids = [table_id for table_id, people in seated.items() if people & erased]
            found |= await self._clear_tables(table_ids, erasures)
            await asyncio.sleep(len(seated) / _TABLES_A_SECOND)
            if (now := self._clock.now()) - held_at > _HOLD_MS // 2:
                held_at = now
                await asyncio.gather(*(self._queue.hold(e, now + _HOLD_MS) for e in erasures))
        for erasure in erasures:
            if await self._clears_elsewhere(erasure) if erasure in found else erasure in cleared:
                await self._queue.finish(erasure)
                log.info("player_erased", player=erasure.player_id)

    async def _clear_tables(
        self, table_ids: Sequence[str], erasures: Sequence[Erasure]
    ) -> set[Erasure]:
        """Gives the erasures that found a seat."""
        tables = [table for table in await self._tables.read_many(table_ids) if table]
        seated = {seat.player.id for table in tables for seat in table.seats if seat.player}
        found = {erasure for erasure in erasures if erasure.player_id in seated}
        cleared = await asyncio.gather(*(self._clear(t, e) for e in found for t in tables))
        return {erasure for erasure in cleared if erasure}

    async def _clear(self, table: Table, erasure: Erasure) -> Erasure | None:
        command = partial(erase_player, player_id=erasure.player_id, spared=erasure.generation)
        with despite_damage(table.id):
            if command(table, self._clock.now()).table is table:
                return None
            table = await self._tables[table.id].change(command)
            await self._outbox.pass_on_names(table)
        return erasure

    async def _clears_elsewhere(self, erasure: Erasure) -> bool:
        """False if some store was away. The erasure then stays in the queue."""
        try:
            await self._personal_data.erase(erasure)
        except Refusal:
            return False
        return True
