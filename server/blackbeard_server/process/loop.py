"""The event loop for a process that holds thousands of sockets."""

import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

if sys.platform == "win32":
    from asyncio import run
else:
    import resource

    from uvloop import run

# macOS calls its hard limit infinite, yet refuses a soft one as high as that.
FILE_LIMITS = (1_048_576, 65_536, 10_240)

T = TypeVar("T")


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    _raise_file_limit()
    return run(main)


def _raise_file_limit() -> None:
    """Each connection is an open file, and the usual soft limit is 1,024 or less."""
    if sys.platform == "win32":
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, *FILE_LIMITS):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
