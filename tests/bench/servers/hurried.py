"""`blackbeard`, except that SIGUSR1 puts its clock forward and SIGUSR2 counts its memory."""

import gc
import os
import signal
import sys
from unittest.mock import patch

from blackbeard_tools.cli.main import main
from tests.harness.server import MovableClock

_LEAP_SECONDS = 8 * 24 * 3600


def count_blocks(*_):
    gc.collect()
    os.write(sys.stdout.fileno(), b"blocks=%d\n" % sys.getallocatedblocks())


if __name__ == "__main__":
    clock = MovableClock()
    signal.signal(signal.SIGUSR1, lambda *_: clock.advance(seconds=_LEAP_SECONDS))
    signal.signal(signal.SIGUSR2, count_blocks)
    with patch("blackbeard_server.process.node.Clock", lambda: clock):
        main()
