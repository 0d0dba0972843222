"""`blackbeard`, with a clock that SIGUSR1 puts forward past every deadline and retention."""

import signal
from unittest.mock import patch

from blackbeard_server.cli.main import main
from tests.support.server import MovableClock

_LEAP_SECONDS = 8 * 24 * 3600

if __name__ == "__main__":
    clock = MovableClock()
    signal.signal(signal.SIGUSR1, lambda *_: clock.advance(seconds=_LEAP_SECONDS))
    with patch("blackbeard_server.node.Clock", lambda: clock):
        main()
