"""Tables are played or abandoned, and then expire. Nothing of them should be left."""

import asyncio
import re

from tests.bench.contenders.base import SEATS
from tests.bench.contenders.blackbeard import BlackbeardTable
from tests.bench.window import Meter, profiling

_WAVES = 5
_STUCK_AFTER_LEAPS = 60
_OF_PLAYERS = re.compile(":(profile|history|left):")
"""Redis expires these by its own clock, which is not put forward."""


class Party(BlackbeardTable):
    """Four guests, who open twenty tables one after another and then vanish."""

    rounds = 1
    tables = 20

    async def seat(self):
        for _ in range(SEATS):
            await self.greet()
        await self._finish()
        await self._desert()
        for _ in range(2):
            await self._walk_out()
        for _ in range(8):
            await self._cancel()
            await self._never_start()
        self.close()

    async def _finish(self):
        await self.begin_game()
        while not self.is_over:
            await self.move()

    async def _desert(self):
        """The clock must time out each player twice before the table pauses."""
        await self.begin_game()
        await self.move()
        await self.ask_all("unwatch")

    async def _walk_out(self):
        await self.begin_game()
        await self.move()
        await self.ask_all("leave_table")

    async def _cancel(self):
        await self.create()
        await self.ask(self.wires[0], "leave_table", table=self.id)

    async def _never_start(self):
        await self.create()


async def expiry(server, plan):
    """The baseline follows one more wave like the rest: Python keeps the heap that it has used."""
    parties = plan.sized(20_000 // _WAVES // Party.tables)
    keys = _keys(server)
    fresh, meter = await server.resident_bytes(), Meter(server)
    await server.seat_tables(parties, Party)
    await _leap_until(server, keys)
    blocks, baseline = await server.live_blocks(), await server.resident_bytes()
    with profiling(server, plan):
        peaks = []
        for _ in range(_WAVES):
            await server.seat_tables(parties, Party)
            peaks.append(_keys(server))
            # The deserted tables need a leap for each card, so they last into the next waves.
            await _leap_until(server, peaks[-1] // 2)
        await _leap_until(server, keys)
    return {
        "others_share": meter.shares()["others_share"],
        "fresh_mib": fresh / 2**20,
        "baseline_mib": baseline / 2**20,
        "blocks_before": blocks,
        "blocks_after": await server.live_blocks(),
        "after_mib": await server.resident_bytes() / 2**20,
        "keys_before": keys,
        "keys_peak": max(peaks),
        "keys_left": _keys(server) - keys,
    }


async def _leap_until(server, keys_wanted):
    """Puts the node's clock forward, until Redis has so few keys or they have stopped going."""
    fewest, idle_leaps = _keys(server), 0
    while fewest > keys_wanted and idle_leaps < _STUCK_AFTER_LEAPS:
        server.leap()
        await asyncio.sleep(0.25)
        keys = _keys(server)
        idle_leaps, fewest = (0, keys) if keys < fewest else (idle_leaps + 1, fewest)


def _keys(server):
    return sum(not _OF_PLAYERS.search(key) for key in server.redis.call("KEYS", "*"))
