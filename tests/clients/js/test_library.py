"""Runs the library's own tests, which are in JavaScript, against a real server."""

import asyncio
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from blackbeard_server.players.tokens import new_guest

pytestmark = pytest.mark.needs("node")

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
PACKAGE = ROOT / "clients/js"


async def run(*command, cwd=PACKAGE, **variables):
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=cwd,
        env=os.environ | variables,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        output, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, (output + errors).decode()
    return output.decode()


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
async def test_the_javascript_tests_pass(server, name):
    player, tokens = new_guest("Anne"), server.parts.tokens
    report = await run(
        "node",
        "--test-reporter=tap",
        HERE / name,
        SERVER=server.http,
        FRESH_TOKEN=tokens.issue(player),
        EXPIRED_TOKEN=tokens.issue(player, seconds=-1),
    )
    assert re.search(r"^# pass [1-9]", report, re.MULTILINE), report


async def test_the_types_match_the_schema():
    fresh = await run("node", "tools/protocol-types.js")
    assert (PACKAGE / "src/protocol.ts").read_text() == fresh, "run `npm run types` in clients/js"


async def test_the_manuals_example_plays_a_game_with_the_packed_library(server, tmp_path):
    source, app = tmp_path / "source", tmp_path / "app"
    shutil.copytree(PACKAGE, source, ignore=shutil.ignore_patterns("node_modules", "dist"))
    (source / "node_modules").symlink_to(PACKAGE / "node_modules")
    (packed,) = json.loads(await run("npm", "pack", "--json", cwd=source))
    installed = app / "node_modules/blackbeard-client"
    installed.mkdir(parents=True)
    await run("tar", "xf", source / packed["filename"], "--strip-components=1", cwd=installed)
    (app / "node_modules/ws").symlink_to(PACKAGE / "node_modules/ws")
    manual = (ROOT / "docs/clients/javascript.md").read_text()
    example = re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1]
    (app / "game.mjs").write_text(example.replace("http://localhost:8000", server.http))

    totals = await run("node", "game.mjs", cwd=app)

    assert sum(map(int, re.findall(r"\d+", totals))) == 25
    assert "dependencies" not in json.loads((installed / "package.json").read_text())
    assert "timeLeft(): number | null" in (installed / "dist/table.d.ts").read_text()
