"""Runs the programs that use a library, and finds those in its manual."""

import asyncio
import os
import re
from pathlib import Path
from subprocess import PIPE

MANUALS = Path(__file__).parents[2] / "docs/clients"


def examples(manual, language):
    page = (MANUALS / f"{manual}.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


async def run(*command, cwd, **variables):
    """Gives what it printed. It must succeed."""
    process = await asyncio.create_subprocess_exec(
        *command, cwd=cwd, env=os.environ | variables, stdout=PIPE, stderr=PIPE
    )
    try:
        output, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, (output + errors).decode()
    return output.decode()
