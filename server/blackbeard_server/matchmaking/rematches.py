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
from blackbeard_server.matchmaking.seats import CLOSED, Seated, Seats
from blackbeard_server.players.friends.invitations import Invitations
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
        invitations: Invitations,
        derived: DerivedIds,
        clock: Clock,
    ) -> None:
        self._tables = tables
        self._unended = unended
        self._seats = seats
        self._invitations = invitations
        self._derived = derived
        self._clock = clock

    async def join(self, watcher: Watcher, player: Player, request: Rematch) -> Seated:
        ended = await self._tables.read(request.table)
        rematch.check_rematch(ended, player.id)
        join = partial(rematch.join_rematch, ended=ended, player=player, entropy=request.entropy)
        if earlier := await self._earlier_seat(ended, player.id):
            return await self._seats.take(watcher, player, earlier, join)
        number = max(ended.rematches - 1, 0) if ended.rematch else ended.rematches
        successor = ended.rematch or await self._id(ended, number)
        while True:
            opening = await self._opening(successor, ended, player.id)
            try:
                seated = await self._seats.take(watcher, player, successor, join, opening)
                break
            except Refusal as refusal:
                if refusal.code not in CLOSED:
                    raise
            number += 1
            successor = await self._id(ended, number)
        await self._offer(ended, successor, number, player.id)
        return seated

    def handler(self) -> Handler:
        """A successor says how far it has got, and takes back its offer if it is cancelled."""

        def is_owed(table: Table) -> bool:
            cancelled = table.end_reason == "cancelled"
            return table.rematch_of is not None and (cancelled or table.status != table.reported)

        def cross_off(table: Table, done: Table) -> Table:
            if done.end_reason == "cancelled":
                return replace(table, rematch_of=None)
            return replace(table, reported=done.status)

        async def report(table: Table) -> None:
            with despite_damage(ended_id := str(table.rematch_of)):
                await self._report(ended_id, table)

        return Handler("rematch", is_owed=is_owed, do=report, cross_off=cross_off)

    async def _report(self, ended_id: str, successor: Table) -> None:
        live = self._tables[ended_id]
        if successor.end_reason == "cancelled":
            await live.change(partial(rematch.withdraw_rematch, successor=successor.id))
        elif (status := successor.status) != "waiting":
            await live.change(partial(rematch.note_rematch, successor=successor.id, status=status))

    async def _opening(self, table_id: str, ended: Table, asker: str) -> Table:
        """Its invitations are in it from its first commit."""
        table = rematch.open_rematch(table_id, ids.new_seed(), self._clock.now(), ended, asker)
        if await self._tables[table_id].read():
            return table
        again = ended.rematch is None and ended.seat_of(asker) in ended.rematch_askers
        return replace(table, invitations=await self._invitations.for_rematch(asker, table, again))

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
        # If it began or was cancelled meanwhile, its outbox found no offer to report on.
        await self._report(ended.id, await self._tables.read(successor))
