import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from blackbeard_server.support.failure import Failure
from blackbeard_tools.certify.requirements import REQUIREMENTS
from blackbeard_tools.cli import certify as command
from tests.harness.redis import program
from tests.harness.server import eventually

CERTIFY = [sys.executable, "-m", "blackbeard_server", "certify"]
FLAWED = [sys.executable, str(Path(__file__).parent / "clients/flawed.py")]


def certify(*arguments, **variables):
    program("valkey")  # Or a first run would also say that it is fetching that.
    return subprocess.run(
        [*CERTIFY, *arguments], capture_output=True, text=True, env=os.environ | variables
    )


def test_a_pass_prints_a_line_and_exits_0_whatever_the_server_settings_around_it():
    run = certify("--only", "restart", "--", *FLAWED, "none", BLACKBEARD_PORT="not a port")
    assert run.stdout.splitlines() == [
        "pass  restart             comes back after close code 1012",
        "Passed 1 of 1.",
    ]
    assert (run.returncode, run.stderr) == (0, "")


def test_a_client_that_takes_deltas_and_prints_no_view_passes_and_is_told_so():
    run = certify("--only", "null-in-delta", "--", *FLAWED, "prints nothing")
    assert (run.returncode, run.stdout.count("Its merge went unchecked.")) == (0, 1)


def test_a_failure_shows_the_frames_the_output_and_the_remedy_and_exits_1():
    run = certify("--only", "stale-turn", "--only", "game", *FLAWED, "gives up at any refusal")
    assert run.returncode == 1
    assert re.search(
        r"^pass  game .*^FAIL  stale-turn .*To mend it: `stale_turn` is no bug"
        r'.*client \{"type": "play".*FAULT .*"code": "stale_turn"'
        r".*Its last output:.*AssertionError.*^Passed 1 of 2",
        run.stdout,
        re.MULTILINE | re.DOTALL,
    ), run.stdout


def test_a_program_that_never_plays_fails_once_and_cannot_drive_the_terminal():
    run = certify("--", sys.executable, "-c", r"print('\x1b[2Jhello')")
    assert run.returncode == 1
    assert "It exited with status 0 before it took a seat." in run.stdout
    assert r"\x1b[2Jhello" in run.stdout
    assert (run.stdout.count("FAIL"), run.stdout.count("\nskip ")) == (1, len(REQUIREMENTS) - 1)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--", "./no-such-client"], "Cannot run './no-such-client': No such file or directory."),
        (["--only", "silense", "--", "true"], "There is no requirement 'silense'. Use: game, "),
    ],
)
def test_a_mistake_in_the_command_gets_one_clear_line(arguments, says):
    run = certify(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert says in run.stderr


def test_windows_is_told_what_to_use_instead(monkeypatch):
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(Failure, match="use WSL or Docker"):
        command.certify(["true"])


async def test_stopping_it_ends_the_client_its_children_and_the_store():
    with subprocess.Popen([*CERTIFY, "--", "sh", "-c", "sleep 170 & wait"]) as running:
        family = psutil.Process(running.pid)
        await eventually(lambda: "sleep" in map(_name, family.children(recursive=True)), 90)
        started = family.children(recursive=True)
        running.terminate()
    assert running.returncode != 0
    await eventually(lambda: not any(map(_name, started)))


def _name(process):
    """None once it has ended."""
    try:
        return None if process.status() == psutil.STATUS_ZOMBIE else process.name()
    except psutil.NoSuchProcess:
        return None


def test_the_manual_lists_every_requirement():
    manual = (Path(__file__).parents[3] / "docs/clients/certify.md").read_text()
    assert re.findall(r"^\| `([a-z][a-z-]+)` \|", manual, re.MULTILINE) == list(REQUIREMENTS)
