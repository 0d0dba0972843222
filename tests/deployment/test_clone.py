import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("path", ["run", ".ci/run", "Dockerfile"])
def test_a_windows_checkout_keeps_the_line_ends_that_scripts_need(path):
    checked_out = subprocess.check_output(
        ["git", "-c", "core.autocrlf=true", "cat-file", "--filters", f"HEAD:{path}"],
        cwd=Path(__file__).parents[2],
    )
    assert b"\n" in checked_out
    assert b"\r" not in checked_out
