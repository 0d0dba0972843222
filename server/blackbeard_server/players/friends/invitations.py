"""Sends invitations, and finds a player's. Blocks and limits are judged before the commit, so
whatever a table holds may be told to its player."""

import asyncio
from functools import partial
from typing import Any

from blackbeard_protocol import friends as wire
from blackbeard_protocol.errors import Refusal
from blackbeard_server.live_tables.live_table import despite_damage
from blackbeard_server.live_tables.registry import LiveTables
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.friends.friendships import Friendships
from blackbeard_server.players.projection import named
from blackbeard_server.store.friends.invitations import (
    MOST_AN_HOUR,
    MOST_TO_ONE_AN_HOUR,
    InvitationStore,
)
from blackbeard_server.store.players.profiles import Profile, Profiles
from blackbeard_server.support.clock import Clock
from blackbeard_server.table import inviting
from blackbeard_server.table.state import Invitation, Table


class Invitations:
    def __init__(
        self,
        friendships: Friendships,
        accounts: Accounts,
        profiles: Profiles,
        store: InvitationStore,
        tables: LiveTables,
        clock: Clock,
    ) -> None:
        self._friendships = friendships
        self._accounts = accounts
        self._profiles = profiles
        self._store = store
        self._tables = tables
        self._clock = clock

    async def invite(self, sender: str, table_id: str, player_id: str) -> None:
        """One who has blocked the sender counts against the limits too, so that it cannot show."""
        table = await self._tables.read(table_id)
        own, other = await asyncio.gather(*map(self._profiles.read, (sender, player_id)))
        if not await self._friendships.knows(own, other):
            message = "`player`: you may invite only a friend or a recent player."
            raise Refusal("forbidden", message, "player", reason="stranger")
        if not inviting.needs_inviting(table, sender, player_id):
            return
        now = self._clock.now()
        if room_at := await self._store.count(sender, player_id, table_id, now):
            message = (
                f"You may send {MOST_AN_HOUR} invitations an hour, "
                f"and {MOST_TO_ONE_AN_HOUR} to one player."
            )
            raise Refusal("rate_limited", message, retry_after_ms=room_at - now)
        if sender not in other.blocks and not await self._is_barred(table, player_id):
            await self._store.add(player_id, table_id, now)
            invite = partial(inviting.invite, sender=sender, player_id=player_id)
            await (live := self._tables[table_id]).change(invite)
            if player_id in live.cache.audience.players():
                live.tidy_soon()  # Marks it as seen, as any other node does on hearing of it.

    async def for_rematch(self, sender: str, opening: Table, quiet: bool) -> tuple[Invitation, ...]:
        """Those that it is to open with. Whoever gets none may still join."""
        people, now = await self._profiles.read_many(opening.invited or ()), self._clock.now()

        async def invitation(other: Profile) -> Invitation | None:
            if other.id == sender or other.name is None or _either_blocks(other, people[sender]):
                return None
            if await self._store.count(sender, other.id, opening.id, now):
                return None
            await self._store.add(other.id, opening.id, now)
            return Invitation(other.id, sender, now, quiet)

        return tuple(filter(None, await asyncio.gather(*map(invitation, people.values()))))

    async def of(self, own: Profile) -> list[wire.Invitation]:
        tables = await self._tables.read_many(await self._store.tables(own.id))
        found = await asyncio.gather(*(self._shown(table, own) for table in tables if table))
        return sorted(filter(None, found), key=lambda invitation: -invitation.at)

    async def export(self, own: Profile) -> dict[str, Any]:
        return {"invitations": await self.of(own)}

    async def dismiss(self, player_id: str, table_id: str) -> None:
        with despite_damage(table_id):
            await self._tables[table_id].change(partial(inviting.decline, player_id=player_id))

    async def _shown(self, table: Table, own: Profile) -> wire.Invitation | None:
        if (invitation := inviting.open_invitation(table, own.id)) is None:
            return None
        sender = await self._profiles.read(invitation.by)
        erased = invitation.at <= sender.erased_at
        if erased or _either_blocks(own, sender) or await self._is_barred(table, own.id):
            return None
        kind = "rematch" if table.is_rematch_for(own.id) else "table"
        fields = {"table": table.id, "from": named(sender), "kind": kind, "at": invitation.at}
        return wire.Invitation.model_validate(fields)

    async def _is_barred(self, table: Table, player_id: str) -> bool:
        return bool(await self._accounts.blockers(player_id, table.people()))


def _either_blocks(one: Profile, other: Profile) -> bool:
    return one.id in other.blocks or other.id in one.blocks
