"""Whom a player knows. Two are friends if each has put the other, so no step spans both."""

from typing import Any

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.friends import FriendList
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.complaints import check_other
from blackbeard_server.players.own_tables import OwnTables
from blackbeard_server.players.projection import named
from blackbeard_server.store.friends.friends import MOST_FRIENDS, FriendStore, entries_in
from blackbeard_server.store.players.histories import Histories
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player

MOST_RECENT = 50


class Friendships:
    def __init__(
        self,
        accounts: Accounts,
        profiles: Profiles,
        histories: Histories,
        own_tables: OwnTables,
        store: FriendStore,
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._profiles = profiles
        self._histories = histories
        self._own_tables = own_tables
        self._store = store
        self._clock = clock

    async def put(self, player: Player, other_id: str) -> None:
        check_other(player, other_id)
        own, now = await self._accounts.enrol(player), self._clock.now()
        if other_id in own.blocks:
            message = "You have blocked that player. Unblock them first."
            raise Refusal("forbidden", message, reason="you_blocked")
        if len(entries_in(own.friends)) >= MOST_FRIENDS:
            await self._forget_the_erased(own)
        if not await self._store.put(own.id, other_id, now):
            message = f"You have {MOST_FRIENDS} friends and open requests, which is the limit."
            raise Refusal("forbidden", f"{message} Remove one.", reason="too_many_friends")
        other = await self._profiles.read(other_id)
        if not (own.id in other.blocks or _is_erased(other) or _has_put(other, own)):
            await self._store.ask(other_id, own.id, now)

    async def remove(self, player: Player, other_id: str) -> None:
        check_other(player, other_id)
        # Theirs first: if the second step is lost, they stay listed, to be removed again.
        await self._store.forget(other_id, player.id)
        await self._store.forget(player.id, other_id)

    async def of(self, own: Profile) -> FriendList:
        put, asking = entries_in(own.friends), entries_in(own.asking)
        people = await self._profiles.read_many([*put, *asking])
        mine = [people[other] for other in put if _has_put(own, people[other])]
        theirs = [people[other] for other in asking if _has_put(people[other], own)]
        return FriendList(
            friends=[named(other) for other in mine if _has_put(other, own)],
            asked=[named(other) for other in mine if not _has_put(other, own)],
            asking=[named(other) for other in theirs if not _has_put(own, other)],
        )

    async def export(self, own: Profile) -> dict[str, Any]:
        return {"friends": await self.of(own)}

    async def recent(self, own: Profile) -> list[Profile]:
        """Those who have blocked the player stay in it, or the player could tell."""
        met = await self._met(own)
        people = await self._profiles.read_many(met)
        return [people[other] for other, at in met.items() if at > people[other].erased_at]

    async def knows(self, own: Profile, other: Profile) -> bool:
        """Whether the other is a friend, or a recent player."""
        if _has_put(own, other) and _has_put(other, own):
            return True
        return (await self._met(own)).get(other.id, 0) > other.erased_at

    async def _met(self, own: Profile) -> dict[str, int]:
        """When the newest table with each was opened."""
        await self._own_tables.settle(own.id)
        met: dict[str, int] = {}
        for game in await self._histories.page(own.id, self._clock.now()):
            for other in game.people:
                if other and other not in own.blocks and len(met) < MOST_RECENT:
                    met.setdefault(other, game.created_at)
        return met

    async def _forget_the_erased(self, own: Profile) -> None:
        for other in (await self._profiles.read_many(entries_in(own.friends))).values():
            if not _has_put(own, other):
                await self._store.forget(own.id, other.id)


def _has_put(one: Profile, other: Profile) -> bool:
    """A lobby's user may come back after an erasure, but not to the friends from before it."""
    put_at = entries_in(one.friends).get(other.id, 0)
    return put_at > other.erased_at and other.id not in one.blocks


def _is_erased(profile: Profile) -> bool:
    return profile.name is None and profile.erased > 0
