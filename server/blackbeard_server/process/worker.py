"""A worker's process. It reads its configuration on stdin, and reports on stdout."""

import asyncio
import os
import pickle
import shutil
import socket
import sys
import threading

from blackbeard_server.process.single import serve_node
from blackbeard_server.process.workers import BEAT_SECONDS, READY, WorkerConfig
from blackbeard_server.support import metrics, metrics_folder
from blackbeard_server.support.failure import Failure
from blackbeard_server.support.logs import configure_logging


def work() -> None:
    config: WorkerConfig = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    configure_logging(config.settings)
    listener = socket.socket(fileno=config.listener)
    listener.set_inheritable(False)
    try:
        serve_node(config.settings, config.redis_url, listener, _report_ready, config.channels)
    except Failure as failure:
        print(failure)
        sys.exit(1)


def _report_ready() -> None:
    """Again and again, and from the event loop, so that the parent can tell when that hangs."""
    asyncio.get_running_loop().call_later(BEAT_SECONDS, _report_ready)
    print(READY, flush=True)
    metrics.restore_folder()


def _die_with_parent() -> None:
    """The input ends when the parent does. There is no draining then: a new one wants the port."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(os.environ[metrics_folder.VARIABLE], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    work()
