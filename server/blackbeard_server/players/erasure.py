"""Erases a player from everything that is stored."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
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
from blackbeard_server.store.tables.seat_index import SeatIndex
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.erasure import erase_player
from blackbeard_server.table.state import Command, Player, Table

log = structlog.get_logger(__name__)

_IN_FLIGHT_MS = 3000
"""By then, a change that was decided before the erasure has been stored or has failed."""
_HOLD_MS = 20_000
_TABLES_AT_ONCE = 100


class Eraser:
    """The request erases all that a player's lists lead to. Then some node does it again, at
    every table that the index of seats has for them, since the lists are bounded.
    """

    def __init__(
        self,
        profiles: Profiles,
        queue: ErasureQueue,
        lists: PlayerTables,
        histories: Histories,
        seats: SeatIndex,
        tables: LiveTables,
        clock: Clock,
        outbox: Outbox,
        personal_data: PersonalData,
    ) -> None:
        self._profiles = profiles
        self._queue = queue
        self._lists = lists
        self._histories = histories
        self._seats = seats
        self._tables = tables
        self._clock = clock
        self._outbox = outbox
        self._personal_data = personal_data
        self._shadowed: set[Erasure] = set()
        self._owed: set[Erasure] = set()

    async def erase(self, player_id: str, lobby: str | None = None) -> str | None:
        """`lobby` is the player's own, which a user of whom no profile is stored still has.

        Gives the guest whom they had adopted, or had begun to.
        """
        now = self._clock.now()
        lobby = lobby or (await self._profiles.read(player_id)).lobby
        listed = await self._lists.read(player_id) + await self._lists.left(player_id)
        listed += [game.table for game in await self._histories.page(player_id, now)]
        profile = await self._profiles.erase(player_id, now, lobby, now + _IN_FLIGHT_MS)
        erasure = Erasure(player_id, profile.generation, lobby)
        await self._clear_tables(listed, erasure)
        await self._personal_data.erase(erasure)
        return profile.alias

    async def complete_due(self) -> None:
        held_until = self._clock.now() + _HOLD_MS
        if not (erasures := await self._queue.claim(self._clock.now(), held_until)):
            return
        if not await self._seats.is_whole():
            async for _ in self._seats.fill():
                if (now := self._clock.now()) > held_until - _HOLD_MS // 2:
                    held_until = now + _HOLD_MS
                    await asyncio.gather(*(self._queue.hold(e, held_until) for e in erasures))
        for erasure in erasures:
            with suppress(Refusal):  # Some store is away, so it stays in the queue.
                await self._clear_everywhere(erasure)
                await self._queue.finish(erasure)
                log.info("player_erased", player=erasure.player_id)

    async def shadow_older_nodes(self) -> None:
        """A node of 1.1 may take an erasure from the queue, and knows nothing that 1.2 added. So
        beside one, this node does each itself too. An erasure is queued for 3 s at least.
        """
        queued = await self._queue.all() if self._seats.has_older_node else set()
        self._owed |= queued - self._shadowed
        self._shadowed = queued
        for erasure in list(self._owed):
            with suppress(Refusal):
                await self._clear_everywhere(erasure)
                self._owed.remove(erasure)

    async def check_sitter(self, table: Table, player: Player) -> None:
        """Follows the commit that seats a player, which a stalled node may make at any time after
        it read their profile. An erasure marks the profile and then looks for seats, and this
        goes the other way round, so one of the two sees the other.
        """
        while True:
            try:
                erased = (await self._profiles.read(player.id)).erased
                erasure = Erasure(player.id, erased, player.lobby)
                if _clearing(erasure)(table, self._clock.now()).table is not table:
                    await self._queue.repeat(erasure)
                    await self._clear(table, erasure)
                return
            except Refusal:
                await asyncio.sleep(1)

    async def _clear_everywhere(self, erasure: Erasure) -> None:
        await self._clear_tables(await self._seats.tables_of(erasure.player_id), erasure)
        await self._personal_data.erase(erasure)

    async def _clear_tables(self, table_ids: Sequence[str], erasure: Erasure) -> None:
        for start in range(0, len(table_ids), _TABLES_AT_ONCE):
            tables = await self._tables.read_many(table_ids[start : start + _TABLES_AT_ONCE])
            await asyncio.gather(*(self._clear(table, erasure) for table in tables if table))

    async def _clear(self, table: Table, erasure: Erasure) -> None:
        command = _clearing(erasure)
        with despite_damage(table.id):
            if command(table, self._clock.now()).table is not table:
                await self._outbox.pass_on_names(await self._tables[table.id].change(command))


def _clearing(erasure: Erasure) -> Command:
    return partial(erase_player, player_id=erasure.player_id, spared=erasure.generation)
