import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest

def test_plain(): pass

@pytest.mark.needs("node")
def test_script(): pass
"""


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--leave-nothing-out", "-n1"], 1)])
def test_a_test_that_is_left_out_is_reported_and_fails_ci(tmp_path, flags, status):
    (tmp_path / "test_it.py").write_text(TESTS)
    env = os.environ | {"PATH": "", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "pytest", "-p", "tests.harness.needs", *flags]

    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert "Left out 1 test: no node was found; install Node.js" in done.stdout
    assert "1 passed, 1 skipped" in done.stdout
    assert done.returncode == status
