"""Finds or opens an ended table's successor."""

from functools import partial

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.requests import Rematch
from blackbeard_server.live_tables import ids
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.derived_ids import DerivedIds
from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.outbox import Handler
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.matchmaking.seats import CLOSED, Seats
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.support.clock import Clock
from blackbeard_server.table import rematch
from blackbeard_server.table.state import Player, Table


class Rematches:
    """Successors are numbered, and a number gives an id, so those who ask at once meet."""

    def __init__(
        self,
        tables: LiveTables,
        unended: UnendedTables,
        seats: Seats,
        derived: DerivedIds,
        clock: Clock,
    ) -> None:
        self._tables = tables
        self._unended = unended
        self._seats = seats
        self._derived = derived
        self._clock = clock

    async def join(self, watcher: Watcher, player: Player, request: Rematch) -> str:
        ended = await self._tables.read(request.table)
        rematch.check_rematch(ended, player.id)
        join = partial(rematch.join_rematch, ended=ended, player=player, entropy=request.entropy)
        if earlier := await self._earlier_seat(ended, player.id):
            return await self._seats.take(watcher, player, earlier, join)
        number = max(ended.rematches - 1, 0) if ended.rematch else ended.rematches
        successor = ended.rematch or await self._id(ended, number)
        while True:
            opening = rematch.open_rematch(successor, ids.new_seed(), self._clock.now(), ended)
            try:
                await self._seats.take(watcher, player, successor, join, opening)
                break
            except Refusal as refusal:
                if refusal.code not in CLOSED:
                    raise
            number += 1
            successor = await self._id(ended, number)
        await self._offer(ended, successor, number, player.id)
        return successor

    def handler(self) -> Handler:
        """A successor that is cancelled takes back its offer."""

        async def withdraw(table: Table) -> None:
            ended_id = str(table.rematch_of)
            with despite_damage(ended_id):
                await self._tables[ended_id].change(
                    partial(rematch.withdraw_rematch, successor=table.id)
                )

        return Handler(
            "rematch",
            is_owed=lambda table: table.rematch_of is not None and table.end_reason == "cancelled",
            do=withdraw,
            cross_off=lambda table, _: (
                replace(table, rematch_of=None) if table.end_reason else table
            ),
        )

    async def _earlier_seat(self, ended: Table, player_id: str) -> str | None:
        """A repeat must not seat them twice, if a later successor was opened for someone else."""
        for table in await self._unended.of(player_id) if ended.rematches > 1 else ():
            follows = table.rematch_of == ended.id and table.created_at >= ended.created_at
            if follows and table.status == "playing":
                return table.id
        return None

    async def _id(self, ended: Table, number: int) -> str:
        # The first is the one that release 1.0 may have opened.
        later = (str(ended.created_at), str(number)) if number else ()
        return await self._derived.of("rematch", ended.id, *later)

    async def _offer(self, ended: Table, successor: str, number: int, asker: str) -> None:
        live, blockers = self._tables[ended.id], await self._seats.blockers(ended, asker)
        offer = partial(rematch.offer_rematch, successor=successor, number=number)
        await live.change(partial(offer, asker=asker, blockers=blockers))
        # If it was cancelled meanwhile, its outbox found no offer to withdraw.
        if (await self._tables.read(successor)).end_reason == "cancelled":
            await live.change(partial(rematch.withdraw_rematch, successor=successor))
