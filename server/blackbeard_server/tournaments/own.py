"""Each player's tournaments, and the limit on those that are not over."""

import asyncio

from blackbeard_protocol.errors import Refusal
from blackbeard_server.store.tournaments.own import Listed, OwnTournamentStore
from blackbeard_server.support.clock import Clock
from blackbeard_server.tournaments.shelf import Shelf

MOST_UNENDED = 20

_SETTLED_MS = 60_000
"""After this long, a listed tournament that does not exist is not about to."""


class OwnTournaments:
    def __init__(self, store: OwnTournamentStore, shelf: Shelf, clock: Clock) -> None:
        self._store = store
        self._shelf = shelf
        self._clock = clock

    async def of(self, player_id: str) -> list[Listed]:
        return await self._store.read(player_id)

    async def add(self, player_id: str, id: str) -> None:
        """Comes before they enter or make it, so that a crash cannot leave it unlisted."""
        now = self._clock.now()
        if await self._store.add(player_id, id, now, MOST_UNENDED, ()):
            return
        doubtful = [listed for listed in await self.of(player_id) if not listed.over]
        ended = await asyncio.gather(*(self._is_over(listed, now) for listed in doubtful))
        over = [listed.tournament for listed, gone in zip(doubtful, ended, strict=True) if gone]
        if not await self._store.add(player_id, id, now, MOST_UNENDED, over):
            message = f"A player may be in {MOST_UNENDED} unended tournaments, entered or made."
            raise Refusal("too_many_tables", message, reason="too_many_tournaments")

    async def drop(self, player_id: str, id: str) -> None:
        await self._store.drop(player_id, id)

    async def _is_over(self, listed: Listed, now: int) -> bool:
        book = await self._shelf.current(listed.tournament)
        return book.tournament.is_closed if book else listed.added_at < now - _SETTLED_MS
