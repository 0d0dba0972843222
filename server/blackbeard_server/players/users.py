"""A lobby's users as players. One who has adopted a guest goes by that guest's id."""

import asyncio
from functools import partial

from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.accounts import Accounts, accepted, banned
from blackbeard_server.players.erasure import Eraser
from blackbeard_server.players.unended import UnendedTables
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Change, Player, Table, seat_changed


class Users:
    """Each `user` is a player as their lobby names them, with the id derived from the lobby's."""

    def __init__(
        self,
        accounts: Accounts,
        profiles: Profiles,
        eraser: Eraser,
        tables: LiveTables,
        unended: UnendedTables,
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._profiles = profiles
        self._eraser = eraser
        self._tables = tables
        self._unended = unended
        self._clock = clock

    async def vouch(self, user: Player, seated: bool = False, rated: bool = False) -> Player:
        """The player for a new token; or for a seat, and at a rated table. It may be `banned`."""
        profile = await self._accounts.vouch(user)
        if adopted := await self._adopted(user, profile):
            guest = replace(user, id=adopted.id, generation=adopted.generation)
            try:
                # As a token would, so that it fails if the guest has been erased since it was read.
                user, profile = guest, await self._accounts.identify(guest, rename=True)
            except Refusal as refusal:
                if refusal.code != "invalid_token":
                    raise
                return await self.vouch(user, seated, rated)
        elif (former := await self._former(profile)) and former.banned_until > self._clock.now():
            raise banned(former)
        elif seated and profile.name is None:
            profile = await self._accounts.vouch(user, create=True)
        return replace(user, generation=profile.generation, skill=profile.skill if rated else None)

    async def player_id(self, user: Player) -> str:
        return (await self._ids(user))[0]

    async def under_longest_ban(self, user: Player) -> Profile:
        """Of the profiles whose ban keeps them out."""
        profiles = await asyncio.gather(*map(self._profiles.read, await self._every_id(user)))
        return max(profiles, key=lambda profile: profile.banned_until)

    async def ban(self, user: Player, until: int | None) -> None:
        for player_id in await self._every_id(user):
            await self._accounts.ban(player_id, until, void_tokens=True)

    async def unban(self, user: Player) -> None:
        for player_id in await self._every_id(user):
            await self._accounts.unban(player_id)

    async def erase(self, user: Player) -> None:
        now, longest = self._clock.now(), await self.under_longest_ban(user)
        if longest.id != user.id and longest.banned_until > now:
            # Nothing will lead from the user to the guest whom they adopted.
            await self._profiles.set_ban(user.id, now, longest.banned_until, void=False)
        for player_id in await self._ids(user):
            alias = await self._eraser.erase(player_id, user.lobby)
            # An adoption may have come since the ids were read.
            if alias and _names(await self._profiles.read(alias), user):
                await self._eraser.erase(alias, user.lobby)

    async def adopt(self, user: Player, guest: Player) -> Player:
        """Makes the guest of a token that user, and voids the tokens of both. It is safe to repeat.

        The two are in different partitions. So the user first points at the guest, and that counts
        only once the guest's profile names the user in turn.
        """
        if guest.lobby is not None:
            raise Refusal("invalid_request", "`adopt`: that token is not a guest's.", "adopt")
        own = await self._accounts.vouch(user)
        if own.alias != guest.id or not await self._adopted(user, own):
            await self._accounts.enrol(guest)
            await self._point_at(guest.id, user, own)
            named = replace(user, id=guest.id, generation=guest.generation)
            accepted(await self._profiles.adopt(named, self._clock.now()))
        player = await self.vouch(user)
        if player.id != guest.id:  # One of the two was erased meanwhile, and they are now the same.
            await self._eraser.erase(guest.id, user.lobby)
            accepted(None)
        for table in await self._unended.of(player.id):
            with despite_damage(table.id):
                await self._tables[table.id].change(partial(_reseat, player=player))
        return player

    async def _point_at(self, guest_id: str, user: Player, own: Profile) -> None:
        taken = False
        if own.alias not in (None, guest_id):
            other = await self._profiles.read(str(own.alias))
            # If it is still a guest, its adoption may be under way.
            taken = _names(other, user) or (other.name is not None and other.lobby is None)
        if taken or not await self._profiles.set_alias(own, self._clock.now(), guest_id):
            message = "`adopt`: this user has already had a seat, or has adopted another guest."
            raise Refusal("key_reused", message, "adopt")

    async def _ids(self, user: Player) -> list[str]:
        """The one that they go by, and then the derived one if that is another."""
        adopted = await self._adopted(user, await self._profiles.read(user.id))
        return [adopted.id, user.id] if adopted else [user.id]

    async def _every_id(self, user: Player) -> list[str]:
        former = await self._former(await self._profiles.read(user.id))
        return [*await self._ids(user), *([former.id] if former else [])]

    async def _former(self, own: Profile) -> Profile | None:
        """The guest whom they adopted, if that has been erased since. Its ban is still theirs."""
        other = await self._profiles.read(own.alias) if own.alias else None
        return other if other and other.erased else None

    async def _adopted(self, user: Player, own: Profile) -> Profile | None:
        other = await self._profiles.read(own.alias) if own.alias else None
        return other if other and _names(other, user) else None


def _names(profile: Profile, user: Player) -> bool:
    return (profile.lobby, profile.external_id) == (user.lobby, user.external_id)


def _reseat(table: Table, now: int, player: Player) -> Change:
    number = table.seat_of(player.id)
    if number is None or (guest := table.seats[number].player) is None:
        return Change(table)
    renamed = table.with_seat(number, player=replace(player, skill=guest.skill))
    return Change(table) if renamed is table else seat_changed(renamed, number)
