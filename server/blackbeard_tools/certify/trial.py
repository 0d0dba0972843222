"""One requirement: one table, one proxy and one run of the client."""

import asyncio
import signal
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from blackbeard_client import Client
from blackbeard_tools.certify.faults import Breach
from blackbeard_tools.certify.program import last_lines, run_program
from blackbeard_tools.certify.proxy import Proxy
from blackbeard_tools.certify.referee import Referee
from blackbeard_tools.certify.requirements import GAME, Requirement
from blackbeard_tools.certify.transcript import Frame, Transcript, one_line

_LEAST_TIME_TO_START = 60
_LINES_QUOTED = 12


@dataclass(frozen=True)
class Failed:
    finding: str
    remedy: str
    frames: list[str]
    output: list[str]


class Trial:
    def __init__(self, requirement: Requirement, server_url: str, patience: float) -> None:
        self.caveat: str | None = None
        """What a pass does not show."""
        self._requirement = requirement
        self._server_url = server_url
        self._patience = patience
        self._transcript = Transcript()
        self._progress = asyncio.Event()

    async def run(self, command: Sequence[str]) -> Failed | None:
        with tempfile.TemporaryFile() as output:
            async with _hosted_table(self._server_url, self._requirement.rounds) as table:
                self._referee = Referee(table)
                fault = self._requirement.fault()
                proxy = Proxy(self._server_url, fault, self._transcript, self._hear)
                async with (
                    proxy.listening() as url,
                    run_program(command, url, table, output) as process,
                ):
                    try:
                        await self._judge(process, proxy.trouble)
                        if not fault.struck:
                            raise Breach("The fault found no moment to strike.", "Run it again.")
                        self.caveat = fault.review(last_lines(output))
                    except Breach as breach:
                        remedy = breach.remedy or self._requirement.remedy
                        quoted = [one_line(line) for line in last_lines(output)[-_LINES_QUOTED:]]
                        return Failed(breach.finding, remedy, self._transcript.excerpt(), quoted)
        return None

    def _hear(self, frame: Frame) -> None:
        referee = self._referee
        before = referee.seated, referee.turn, referee.over
        referee.judge(frame)
        if (referee.seated, referee.turn, referee.over) != before:
            self._progress.set()

    async def _judge(
        self, process: asyncio.subprocess.Process, trouble: asyncio.Future[Exception]
    ) -> None:
        exited = asyncio.create_task(process.wait())
        # A client may have to be compiled before it can join.
        seconds = max(self._patience, _LEAST_TIME_TO_START)
        while not (exited.done() or trouble.done()):
            self._progress.clear()
            progress = asyncio.create_task(self._progress.wait())
            news: set[asyncio.Future[Any]] = {exited, trouble, progress}
            done, _ = await asyncio.wait(news, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            progress.cancel()
            if not done:
                raise self._stalled(seconds)
            seconds = self._patience
        if trouble.done():
            raise trouble.result()
        if (status := exited.result()) or not self._referee.over:
            how = f"exited with status {status}"
            if status < 0:
                how = f"was ended by a signal ({signal.strsignal(-status)})"
            raise Breach(f"It {how} {self._moment()}.")

    def _stalled(self, seconds: float) -> Breach:
        if self._referee.over:
            return Breach(f"It was still running {seconds:g} s after the game.", GAME.remedy)
        return Breach(f"It got no further for {seconds:g} s, {self._moment()}.")

    def _moment(self) -> str:
        if self._referee.over:
            return "after the game"
        return f"at turn {self._referee.turn}" if self._referee.seated else "before it took a seat"


@asynccontextmanager
async def _hosted_table(server_url: str, rounds: int) -> AsyncIterator[str]:
    """A table with one free seat. It has no clock, so only the client can play that seat."""
    async with Client(server_url, name="Examiner", timeout=_LEAST_TIME_TO_START) as host:
        table = await host.create_table(
            4, bots=["easy", "easy"], seed="certify", rounds=rounds, turn_seconds=0, bot_delay_ms=0
        )
        playing = asyncio.create_task(table.play_with(lambda _, you: you.legal[0]))
        try:
            yield table.id
        finally:
            playing.cancel()
