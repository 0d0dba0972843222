"""A load test: seat the tables, play for a time, then finish every game."""

import asyncio
import math
import random
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from blackbeard_client._address import Address
from blackbeard_client._backoff import backoff
from blackbeard_server.support.failure import Failure
from blackbeard_tools.loadtest.crowd import for_each
from blackbeard_tools.loadtest.lobby import Lobby
from blackbeard_tools.loadtest.party import SEATS, Party
from blackbeard_tools.loadtest.tally import Summary, Tally
from blackbeard_tools.loadtest.trouble import Trouble, within

_AT_ONCE = 25
"""Tables that are being seated, or finished, at one time."""
_TICK_SECONDS = 0.05
_GRACE_SECONDS = 0.25
"""A move that fell due this near the end may fairly be still under way."""


@dataclass(frozen=True)
class Plan:
    address: Address
    tables: int
    seconds: float
    interval: float
    """Between a table's cards; 0 is flat out."""
    patience: float = 15
    """Seconds to wait for any one answer."""
    lobby_key: str | None = None

    def moves_in(self, seconds: float) -> int:
        """How many a table owes, that long after its first. Flat out, it owes just that one."""
        if seconds <= 0:
            return 0
        return math.ceil(seconds / self.interval) if self.interval else 1


class LoadTest:
    def __init__(self, plan: Plan, stop: asyncio.Event) -> None:
        self._plan = plan
        self._stop = stop
        self._lobby = Lobby(plan.address, plan.lobby_key) if plan.lobby_key else None
        self._tally = Tally()
        self._parties: list[Party] = []
        self._seated: list[Party] = []
        self.progress: Callable[[], str] = self._seating_progress

    async def run(self) -> Summary:
        try:
            await self._seat()
            self.progress = self._playing_progress
            await self._play()
        finally:
            self.progress = self._finishing_progress
            await self._finish()
            await asyncio.gather(*(party.close() for party in self._parties))
            if self._lobby:
                await self._lobby.close()
        return self._summary()

    async def _seat(self) -> None:
        """Seats as many tables as the server will take."""
        if trouble := await self._seat_one():
            raise Failure(f"Could not seat a table at {self._plan.address.http}. {trouble}")
        # Near a limit, parties that come together crowd each other out: the rest come singly.
        await self._seat_until_trouble(_AT_ONCE)
        await self._seat_until_trouble(1)

    async def _seat_until_trouble(self, at_once: int) -> None:
        troubles: list[Trouble] = []

        async def seat(_: int) -> None:
            if not (troubles or self._stop.is_set()) and (trouble := await self._seat_one()):
                troubles.append(trouble)

        await for_each(range(self._plan.tables - len(self._seated)), seat, at_once)
        for trouble in troubles:
            self._tally.note(trouble)

    async def _seat_one(self) -> Trouble | None:
        self._parties.append(party := Party(self._plan.address, self._lobby))
        try:
            async with within(self._plan.patience):
                await party.sit_down()
        except Trouble as trouble:
            await party.close()
            return trouble
        self._seated.append(party)
        return None

    async def _play(self) -> None:
        tally, started, cpu = self._tally, time.monotonic(), time.process_time()
        delays = {party: random.uniform(0, self._plan.interval) for party in self._seated}
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(self._keep_playing(party, started + delay))
                for party, delay in delays.items()
            ]
            while tally.seconds < self._plan.seconds and not self._stop.is_set():
                due = time.monotonic() + _TICK_SECONDS
                await asyncio.sleep(_TICK_SECONDS)
                tally.lateness.add(time.monotonic() - due)
                tally.seconds = time.monotonic() - started
                tally.cpu_seconds = time.process_time() - cpu
            for task in tasks:
                task.cancel()
        tally.moves_due = sum(
            self._plan.moves_in(tally.seconds - _GRACE_SECONDS - delay) for delay in delays.values()
        )

    async def _keep_playing(self, party: Party, due: float) -> None:
        while True:
            if interval := self._plan.interval:
                await asyncio.sleep(due - time.monotonic())
                # A table that has fallen behind does not hurry to catch up.
                due = max(due + interval, time.monotonic())
            if (latency := await self._play_card(party)) is not None:
                self._tally.latencies.add(latency)

    async def _play_card(self, party: Party) -> float | None:
        """Tries until it has, reconnecting as a real client would."""
        failures = 0
        while True:
            try:
                async with within(self._plan.patience):
                    await party.sit_down()
                    return await party.play_card()
            except Trouble as trouble:
                self._tally.note(trouble)
                await asyncio.sleep((trouble.retry_after_ms or 0) / 1000 + backoff(failures))
                failures += 1

    async def _finish(self) -> None:
        """Gives up only when no table at all is getting anywhere."""
        loop, patience = asyncio.get_running_loop(), self._plan.patience

        async def finish(party: Party) -> None:
            while party.has_unended_table:
                await self._play_card(party)
                if not deadline.expired():
                    deadline.reschedule(loop.time() + patience)
            await party.close()

        with suppress(TimeoutError):
            async with asyncio.timeout(patience) as deadline:
                await for_each(self._parties, finish, _AT_ONCE)

    @property
    def _unended(self) -> int:
        return sum(party.has_unended_table for party in self._parties)

    def _summary(self) -> Summary:
        tally, moves = self._tally, len(self._tally.latencies)
        marks = {"p50": 50, "p90": 90, "p99": 99, "max": 100}
        return Summary(
            tables_asked=self._plan.tables,
            tables=len(self._seated),
            connections=SEATS * len(self._seated),
            seconds=round(tally.seconds, 2),
            moves=moves,
            moves_per_second=round(moves / tally.seconds, 1) if moves else 0,
            latency_ms={name: tally.latencies.percentile_ms(p) for name, p in marks.items()},
            generator_cpu=round(tally.cpu, 2),
            unended_tables=self._unended,
            findings=tally.troubles + tally.judge_pace(),
        )

    def _seating_progress(self) -> str:
        return f"Seating: {len(self._seated):,} of {self._plan.tables:,} tables"

    def _playing_progress(self) -> str:
        tally = self._tally
        parts = [f"Playing: {tally.seconds:.0f} of {self._plan.seconds:g} s"]
        if moves := len(tally.latencies):
            parts.append(f"{moves / max(tally.seconds, _TICK_SECONDS):,.0f} moves a second")
            parts.append(f"p99 {tally.latencies.percentile_ms(99):g} ms")
        if tally.troubles:
            parts.append(f"{sum(finding.count for finding in tally.troubles):,} problems")
        return ", ".join(parts)

    def _finishing_progress(self) -> str:
        return f"Finishing: {self._unended:,} games to play out"
