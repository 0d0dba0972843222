"""Four players of one game after another. Any step may be broken off and taken again."""

import asyncio
import secrets
import time
from collections.abc import Callable

from blackbeard_client._address import Address
from blackbeard_tools.loadtest.lobby import Lobby
from blackbeard_tools.loadtest.player import Player

SEATS = 4

# Only its last card ends a game, so a short one is what lets a test end its tables quickly.
_OPTIONS = {"rounds": 1}


class Party:
    def __init__(self, address: Address, lobby: Lobby | None = None) -> None:
        self._changed = asyncio.Event()
        self._players = [Player(address, self._changed.set, lobby) for _ in range(SEATS)]
        self._key: str | None = None
        self._table: str | None = None

    @property
    def has_unended_table(self) -> bool:
        """True too if it asked for a table and heard no reply."""
        return self._key is not None and not any(
            player.table == self._table and player.ended for player in self._players
        )

    async def sit_down(self) -> None:
        """Gets everyone connected and to the table: the same one, unless that has ended."""
        if not self.has_unended_table:
            self._key = self._table = None
        self._report_losses()
        for player in self._players:
            if not player.connected:
                await player.connect()
            elif player.table not in (None, self._table):
                await player.ask("unwatch", table=player.table)
                player.forget_table()
        if self._table is None:
            self._key = self._key or secrets.token_hex(8)
            host = self._players[0]
            reply = await host.ask("create_table", seats=SEATS, options=_OPTIONS, key=self._key)
            self._table = reply.table
        for player in self._players:
            if player.table != self._table:
                await player.ask("join_table", table=self._table)

    async def play_card(self) -> float | None:
        """Gives the seconds until all four had heard of it, or None if the game was over."""
        players = self._players
        await self._until(lambda: any(player.legal or player.ended for player in players))
        if not self.has_unended_table:
            return None
        mover = max(players, key=lambda player: (bool(player.legal), player.turn))
        turn, sent = mover.turn, time.perf_counter()
        await mover.ask("play", table=self._table, turn=turn, card=mover.legal[0])
        await self._until(lambda: all(player.turn > turn or player.ended for player in players))
        return time.perf_counter() - sent

    async def close(self) -> None:
        if not self.has_unended_table:
            self._key = None
        await asyncio.gather(*(player.close() for player in self._players))

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._report_losses()
            self._changed.clear()
            await self._changed.wait()

    def _report_losses(self) -> None:
        """Sockets that were lost together are one trouble, raised once."""
        losses = [loss for player in self._players if (loss := player.take_loss())]
        if losses:
            raise losses[0]
