"""Opens the port."""

import errno
import os
import socket
import sys
import time

from blackbeard_server.support.failure import Failure

# After a node dies all its clients come back at once. The system may cap this lower.
BACKLOG = 4096
# A killed server's workers hold the port for a moment longer than it did.
PATIENCE_SECONDS = 2
PROBE_SECONDS = 0.2


def listen(host: str, port: int) -> socket.socket:
    family, address = _resolve(host, port)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            _check_free(family, address)
            return _open(family, address)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                raise Failure(_explain(error, host, port)) from error
        time.sleep(0.05)


def share(listener: socket.socket, workers: int) -> list[socket.socket]:
    """Replaces a listener with one for each worker, all on its port."""
    with listener:
        if sys.platform != "linux":
            return [listener.dup() for _ in range(workers)]
        family, address = listener.family, listener.getsockname()
    # Linux deals connections evenly among such sockets, whereas on a single one the first worker
    # to wake takes a whole burst. Opened first, they could have joined another server's port.
    try:
        return [_open(family, address, reuse_port=True) for _ in range(workers)]
    except OSError as error:
        raise Failure(_explain(error, *address[:2])) from error


def _resolve(host: str, port: int) -> tuple[socket.AddressFamily, tuple[object, ...]]:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise Failure(_not_ours(host)) from error
    # Of a name's addresses IPv4 comes first, as every client can reach it.
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, address


def _check_free(family: socket.AddressFamily, address: tuple[object, ...]) -> None:
    """macOS lets 127.0.0.1 and 0.0.0.0 be bound side by side, and one then hides the other."""
    if sys.platform == "linux" or not address[1]:
        return
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(str(address[0]), address[0])
    with socket.socket(family) as probe:
        probe.settimeout(PROBE_SECONDS)
        if probe.connect_ex((host, *address[1:])) == 0:
            raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def _open(
    family: socket.AddressFamily, address: tuple[object, ...], reuse_port: bool = False
) -> socket.socket:
    return socket.create_server(
        address,
        family=family,
        backlog=BACKLOG,
        reuse_port=reuse_port,
        dualstack_ipv6=address[0] == "::" and socket.has_dualstack_ipv6(),
    )


def _explain(error: OSError, host: str, port: int) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return f"Port {port} on {host} is in use: stop what holds it, or pass another --port."
        case errno.EACCES:
            return f"This user may not listen on port {port}: pass a --port of 1024 or more."
        case errno.EADDRNOTAVAIL | errno.EAFNOSUPPORT:
            return _not_ours(host)
    return f"Cannot listen on port {port} of {host}: {os.strerror(error.errno or 0)}."


def _not_ours(host: str) -> str:
    return f"{host!r} is not an address of this machine: pass --host 127.0.0.1, or 0.0.0.0 for all."
