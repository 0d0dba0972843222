"""One run of the engine, as a process that cannot outlive ours."""

import os
import subprocess
from contextlib import suppress

from blackbeard_server.process.embedded.engines import Engine
from blackbeard_server.process.embedded.folder import Folder

# The shell leaves a watcher behind and becomes the engine. The watcher reads a pipe that only we
# hold open, so the pipe ends however we die, and the watcher then kills its process group. Every
# write is on disk before it is answered, so the kill loses nothing.
TETHER = '{ (read -r _ <&9; kill -s KILL 0) & } 9<&0; exec "$@"'
STOP_SECONDS = 10


class Child:
    def __init__(self, engine: Engine, folder: Folder, lock: int) -> None:
        options = {
            "port": "0",
            "unixsocket": str(folder.socket),
            "unixsocketperm": "700",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "loglevel": "warning",
        }
        arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
        with folder.log.open("w") as log:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", TETHER, "blackbeard-store", engine.program, *arguments],
                cwd=folder.path,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                # The folder stays locked for as long as anything can still write to it.
                pass_fds=[lock],
                # Out of reach of Ctrl-C, since the node needs its store while it drains.
                start_new_session=True,
                # The engine refuses to start in a locale that is not installed.
                env=os.environ | {"LC_ALL": "C"},
            )

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def stop(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()
