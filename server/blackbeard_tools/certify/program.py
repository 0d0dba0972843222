"""The author's client, as a process."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from subprocess import DEVNULL
from typing import IO

from blackbeard_server.support.failure import Failure

_LAST_BYTES = 64 * 1024


@asynccontextmanager
async def run_program(
    command: Sequence[str], url: str, table: str, output: IO[bytes]
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Leaving the block ends it, and whatever it started."""
    try:
        process = await asyncio.create_subprocess_exec(
            *command,
            env=os.environ | {"BLACKBEARD_URL": url, "BLACKBEARD_TABLE": table},
            stdin=DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    except OSError as error:
        raise Failure(f"Cannot run {command[0]!r}: {error.strerror}.") from None
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()


def last_lines(output: IO[bytes]) -> list[str]:
    output.seek(max(0, output.seek(0, os.SEEK_END) - _LAST_BYTES))
    return [line.decode(errors="replace") for line in output.read().splitlines()]
