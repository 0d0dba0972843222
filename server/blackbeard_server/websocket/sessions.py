"""This node's connections by player: it brings them their inbox, and closes them when revoked."""

import asyncio
from typing import Protocol

from blackbeard_protocol.errors import CloseCode, Refusal
from blackbeard_server.players.accounts import refusal_of
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.tables.inbox import read_news
from blackbeard_server.support.clock import Clock
from blackbeard_server.table.state import Player
from blackbeard_server.table.structs import Inbox, encode

_OVERLAP_MS = 10_000
"""A revocation is looked at for this long, as a `hello` that came before it may be under way."""


class Session(Protocol):
    player: Player | None
    player_id: str
    watching: set[str]

    def send(self, frame: bytes) -> None: ...

    def dismiss(self, code: CloseCode, reason: str) -> None: ...


class Sessions:
    def __init__(self, profiles: Profiles, clock: Clock) -> None:
        self._profiles = profiles
        self._clock = clock
        self._of_player: dict[str, dict[Session, bool]] = {}
        """For each connection, whether it asked for the inbox."""
        self._doubtful: set[Session] = set()
        """Their revocation may have been looked at, and passed over, before they were added."""
        self._checked_at = clock.now()
        self._all_checked = True

    def add(self, session: Session, inbox: bool, checked_at: int) -> None:
        """Its token was last known to be good at `checked_at`."""
        if checked_at < self._clock.now() - _OVERLAP_MS // 2:
            self._doubtful.add(session)
        self._of_player.setdefault(session.player_id, {})[session] = inbox

    def remove(self, session: Session) -> None:
        self._doubtful.discard(session)
        own = self._of_player.get(session.player_id, {})
        own.pop(session, None)
        if not own:
            self._of_player.pop(session.player_id, None)

    def hear(self, message: bytes) -> None:
        table_id, news = read_news(message)
        for player_id, kind in news:
            for session, inbox in self._of_player.get(player_id, {}).items():
                if inbox and table_id not in session.watching:
                    session.send(encode(Inbox(table=table_id, kind=kind)))

    async def dismiss_revoked(self) -> None:
        """It asks Redis, as a message could be lost. One shard's outage stops no other's check."""
        now, self._all_checked = self._clock.now(), True

        def hear(_: int, revoked: list[bytes] | None) -> None:
            self._all_checked &= revoked is not None
            for player_id in map(bytes.decode, revoked or ()):
                for session in self._of_player.get(player_id, ()):
                    checks.create_task(self._check(session, now))

        if self._of_player:
            async with asyncio.TaskGroup() as checks:
                for session in self._doubtful:
                    checks.create_task(self._check(session, now))
                await self._profiles.revoked(self._checked_at - _OVERLAP_MS, hear)
        if self._all_checked:
            self._checked_at = now

    async def _check(self, session: Session, now: int) -> None:
        assert session.player is not None
        try:
            verdict = await self._profiles.check(session.player, now)
        except Refusal:
            self._all_checked = False
            return
        self._doubtful.discard(session)
        if refusal := refusal_of(verdict):
            session.dismiss(CloseCode.POLICY, refusal.message)
