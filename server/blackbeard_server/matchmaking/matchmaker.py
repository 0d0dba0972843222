"""Shows players to their seats: the requests that span a player's tables or more than one table."""

from functools import partial

from msgspec.structs import replace

from blackbeard_protocol.requests import CreateTable, JoinTable
from blackbeard_server.context import Context
from blackbeard_server.live_tables import ids
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.derived_ids import DerivedIds
from blackbeard_server.matchmaking.quick_match import QuickMatches
from blackbeard_server.matchmaking.rematches import Rematches
from blackbeard_server.matchmaking.seats import Seated, Seats
from blackbeard_server.players.friends.invitations import Invitations
from blackbeard_server.sandbox import check_lesson, is_rigged, rig_table
from blackbeard_server.table import seating
from blackbeard_server.table.opening import check_origin, open_table
from blackbeard_server.table.state import Player


class Matchmaker:
    def __init__(
        self,
        context: Context,
        derived: DerivedIds,
        seats: Seats,
        quick: QuickMatches,
        rematches: Rematches,
        invitations: Invitations,
    ) -> None:
        self.seats = seats
        self.quick = quick
        self.rematches = rematches
        self.invitations = invitations
        self._clock = context.clock
        self._derived = derived
        self._settings = context.settings

    async def create(self, watcher: Watcher, player: Player, request: CreateTable) -> Seated:
        table_id = ids.new_table_id()
        if request.key is not None:
            table_id = await self._derived.of("create", player.id, request.key)
        now = self._clock.now()
        bots = [None] * (request.seats - len(request.bots)) + request.bots
        table = open_table(table_id, ids.new_seed(), now, request.options, bots)
        if is_rigged(request):
            if not self._settings.sandbox:
                check_lesson(request)
            table = rig_table(table, request)
        # Entropy is left out: a client that asks again may well have drawn it afresh.
        asked = request.model_dump_json(exclude={"id", "key", "entropy"}, exclude_defaults=True)
        origin = ids.origin_of(asked)
        table = seating.join(replace(table, origin=origin), now, player, 0, request.entropy).table
        same_request = partial(check_origin, origin=origin)
        return await self.seats.take(watcher, player, table_id, same_request, table)

    async def join(self, watcher: Watcher, player: Player, request: JoinTable) -> Seated:
        join = partial(seating.join, player=player, seat=request.seat, entropy=request.entropy)
        command = await self.quick.by_code(watcher, join)
        return await self.seats.take(watcher, player, request.table, command)
