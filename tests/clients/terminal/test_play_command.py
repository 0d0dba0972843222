"""The real command, on a pseudo-terminal, with a data folder and a port of the test's own."""

import asyncio
import os
import pty
import re
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest
from platformdirs import user_data_path

from blackbeard_server.support.failure import Failure
from blackbeard_terminal.profile import Profile
from blackbeard_tools.cli.play import local_server, private_server
from tests.harness.redis import free_port, program, wait_for

COMMAND = [sys.executable, "-m", "blackbeard_server", "play"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    engines = program("valkey").parent
    monkeypatch.setenv("PATH", f"{engines}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("BLACKBEARD_HOST", "127.0.0.1")
    monkeypatch.setenv("BLACKBEARD_PORT", str(free_port()))
    return user_data_path("blackbeard", appauthor=False) / "play"


class Play:
    def __init__(self, process, keyboard):
        self.process = process
        self._keyboard = keyboard
        self._output = b""

    def sees(self, pattern):
        def look():
            with suppress(BlockingIOError):
                self._output += os.read(self._keyboard, 1 << 20)
            return re.search(pattern, self._output.decode(errors="replace"))

        return wait_for(look, pattern, seconds=90)

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def playing():
    keyboard, tty = pty.openpty()
    os.set_blocking(keyboard, False)
    size = {"COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(COMMAND, stdin=tty, stdout=tty, stderr=tty, env=os.environ | size)
    try:
        yield Play(process, keyboard)
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)
        os.close(tty)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_private_server_dies_with_the_client_and_keeps_its_games(folder):
    Profile(folder / "profile.json", "elsewhere").save("Anne", "unused")
    with playing() as play:
        play.sees("Play against bots")
        with pytest.raises(Failure, match="Another `blackbeard play`"), private_server(folder):
            pass
        play.press("\r")
        play.sees("Round 1 of 6")
        started = play.descendants()
    assert len(started) >= 2
    wait_for(lambda: all(map(is_gone, started)), "the server to follow a killed client")

    with playing() as play:
        play.sees("round 1")
        started = play.descendants()
        play.press("q")
        wait_for(lambda: play.sees("") and play.process.poll() is not None, "the client to quit")
        assert play.process.returncode == 0
    wait_for(lambda: all(map(is_gone, started)), "the server to stop")


async def test_the_local_server_is_found_where_serve_would_listen(server, monkeypatch):
    assert await asyncio.to_thread(local_server) is None

    monkeypatch.setenv("BLACKBEARD_PORT", str(server.port))
    assert await asyncio.to_thread(local_server) == server.http


def test_a_private_server_that_cannot_start_says_why(folder):
    folder.mkdir(parents=True)
    (folder / "store").write_text("in the way")

    with pytest.raises(Failure, match="private server: Cannot keep games"), private_server(folder):
        pass
