"""Earlier releases, taken from git history, for the tests and the benchmark to run."""

import io
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

VERSIONS = {"6365274": "1.0", "b08187a": "1.1"}
"""By each release's commit, oldest first."""
RELEASES = tuple(VERSIONS)

_ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Release:
    """Its own code, on today's Python and dependencies."""

    folder: Path

    @classmethod
    def unpack(cls, commit: str, folder: Path) -> "Release":
        command = ["git", "archive", commit, "protocol", "server", "clients"]
        archive = subprocess.run(command, cwd=_ROOT, capture_output=True)
        assert not archive.returncode, f"{commit} is missing: run `git fetch --unshallow`"
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        return cls(folder)

    @property
    def python(self) -> tuple[str, ...]:
        """A Python that imports this release in place of the working tree."""
        roots = ("protocol", "server", "clients/python", "clients/terminal")
        path = os.pathsep.join(str(self.folder / root) for root in roots)
        return ("env", f"PYTHONPATH={path}", sys.executable, "-P")

    @property
    def blackbeard(self) -> tuple[str, ...]:
        return (*self.python, "-m", "blackbeard_server")
