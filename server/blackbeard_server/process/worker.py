"""A worker's process. It reads its configuration on stdin, and reports once on stdout."""

import os
import pickle
import shutil
import socket
import sys
import threading

from blackbeard_server.process.single import serve_node
from blackbeard_server.process.workers import METRICS_FOLDER, READY, WorkerConfig
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.logs import configure_logging


def work() -> None:
    config: WorkerConfig = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    configure_logging(config.settings)
    listener = socket.socket(fileno=config.listener)
    listener.set_inheritable(False)
    try:
        serve_node(config.settings, config.redis_url, listener, lambda: print(READY, flush=True))
    except Failure as failure:
        print(failure)
        sys.exit(1)


def _die_with_parent() -> None:
    """The input ends when the parent does. There is no draining then: a new one wants the port."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(os.environ[METRICS_FOLDER], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    work()
