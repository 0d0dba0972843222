"""Takes and gives up seats, and keeps each player's list of tables in step."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.context import Context
from blackbeard_server.live_tables.broadcast import Watcher
from blackbeard_server.live_tables.cache import TableNotFound
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.newcomers import Newcomers
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.store.players.profiles import Profile
from blackbeard_server.table import seating
from blackbeard_server.table.kinds import seats_kept
from blackbeard_server.table.state import Change, Command, Player, Table

CLOSED = ("table_full", "wrong_status")
"""The refusals which mean that a table will never have a seat for the player."""


class Seated(NamedTuple):
    table: str
    new: bool
    """False if the seat was the player's already."""


class Seats:
    def __init__(
        self, context: Context, tables: LiveTables, unended: UnendedTables, accounts: Accounts
    ) -> None:
        self._accounts = accounts
        self._tables = tables
        self._unended = unended
        self._clock = context.clock
        self._openings = context.budgets.tables
        self._newcomers = Newcomers(context.database, context.budgets.newcomers)

    async def take(
        self,
        watcher: Watcher,
        player: Player,
        table_id: str,
        command: Command,
        opening: Table | None = None,
        check_blocks: bool = True,
    ) -> Seated:
        """Lists the table for the player, then runs a command that may seat them, and watches."""
        live, player_id, now = self._tables[table_id], watcher.player_id, self._clock.now()
        stored = await live.read()
        before = stored or opening
        if before is None:
            raise TableNotFound(table_id)
        watcher.check_room(table_id)
        rehearsal = command(before, now).table
        gains = rehearsal.belongs_to(player_id) and not (stored and stored.belongs_to(player_id))
        if gains:
            newcomer = before.seat_of(player_id) is None
            if newcomer and check_blocks and await self.blockers(before, player_id):
                raise seats_kept()
            if stored and not newcomer:
                profile = await self._accounts.identify(player)
                await self._list_again(player_id, table_id)
            else:
                profile = await self._enrol(player, watcher.source, table_id, stored is None)
            if player.lobby is None and profile.player != replace(player, skill=None):
                command = partial(_under_present_name, command=command, profile=profile)
        new = False

        def sitting(table: Table, now: int) -> Change:
            # Not `gains`: another device may have taken the seat since the rehearsal.
            nonlocal new
            change = command(table, now)
            had = table is not opening and table.belongs_to(player_id)
            new = change.table.belongs_to(player_id) and not had
            return change

        try:
            await live.enter(watcher, sitting, opening=opening)
        except Refusal as refusal:
            if gains and refusal.code in CLOSED:
                await self._unended.drop(player_id, table_id)
            raise
        return Seated(table_id, new)

    async def take_back(self, watcher: Watcher, table_id: str, command: Command) -> None:
        """Runs a command that raised `HasLeft`, if the player has room for the table again."""

        def returning(table: Table, now: int) -> Change:
            back = seating.come_back(table, now, watcher.player_id)
            return back.then(command(back.table, now))

        await self._list_again(watcher.player_id, table_id)
        await self._tables[table_id].change(returning, watcher)

    async def leave(self, watcher: Watcher, table_id: str) -> str:
        player_id, asked_at, sat = watcher.player_id, self._clock.now(), False

        def leaving(table: Table, now: int) -> Change:
            nonlocal sat
            sat = table.belongs_to(player_id)
            return seating.leave(table, now, player_id)

        await self._tables[table_id].exit(watcher, leaving)
        if sat:
            await self._unended.leave(player_id, table_id, asked_at)
        return table_id

    async def blockers(self, table: Table, player_id: str) -> set[str]:
        """The people at that table who have blocked the player."""
        return await self._accounts.blockers(player_id, table.people() - {player_id})

    async def _enrol(
        self, player: Player, source: str | None, table_id: str, opens: bool
    ) -> Profile:
        if source is not None and player.lobby is None:
            await self._newcomers.admit(await self._accounts.identify(player), source)
        profile = await self._accounts.enrol(player)
        await self._unended.check_room(player.id, table_id)
        if source is not None and opens:
            self._openings.take(player.id, source)
        await self._unended.add(player.id, table_id)
        return profile

    async def _list_again(self, player_id: str, table_id: str) -> None:
        """The seat is already theirs, so even a full Redis allows it."""
        await self._unended.check_room(player_id, table_id)
        await self._unended.add(player_id, table_id, again=True)


def _under_present_name(table: Table, now: int, command: Command, profile: Profile) -> Change:
    """For a guest who was renamed on another device, since this connection said hello."""
    change = command(table, now)
    number = change.table.seat_of(profile.id)
    if number is None or (player := change.table.seats[number].player) is None:
        return change
    player = replace(player, name=profile.name or player.name, avatar=profile.avatar)
    return Change(change.table.with_seat(number, player=player), change.events)
