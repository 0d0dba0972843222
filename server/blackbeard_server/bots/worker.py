"""The process that searches: a pickled function and its arguments on stdin, the result on stdout.

It ends when stdin does, and the kernel closes that however the server dies.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress


def main() -> None:
    # Ctrl-C reaches the whole process group, and the server may still be draining.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    with suppress(EOFError, BrokenPipeError), sys.stdout.buffer as answers:
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            answers.write(pickle.dumps(function(*arguments)))
            answers.flush()


if __name__ == "__main__":
    main()
