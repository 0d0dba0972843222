import subprocess
import sys
from pathlib import Path

from tests.chaos.checker import PROMISES


def test_the_long_runs_command_reports_on_every_promise():
    size = ["--games", "1", "--faults", "0", "--tables", "1", "--most-rounds", "1"]
    command = [sys.executable, "-m", "tests.chaos", "--store", "standalone", *size]

    ran = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=200
    )

    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert ran.stdout.count(": held\n") == len(PROMISES)
