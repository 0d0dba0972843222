"""The process in which `hard` searches: pickled arguments on stdin, a card on stdout.

It ends when stdin does, and the kernel closes that however the server dies.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress

from blackbeard_server.bots import hard


def main() -> None:
    # Ctrl-C reaches the whole process group, and the server may still be draining.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    with suppress(EOFError, BrokenPipeError):
        while True:
            card = hard.choose(*pickle.load(sys.stdin.buffer))
            os.write(sys.stdout.fileno(), pickle.dumps(card))


if __name__ == "__main__":
    main()
