"""What only the JavaScript library has. ../scenarios holds it to what all the libraries do."""

import json
import re
import shutil
from pathlib import Path

import pytest

from blackbeard_server.players.tokens import new_guest
from tests.clients.programs import examples, run

pytestmark = pytest.mark.needs("node")

HERE = Path(__file__).parent
PACKAGE = HERE.parents[2] / "clients/js"
MISUSE = """
import type { Me, Patience, Table, TokenStorage, Welcome } from "blackbeard-client";
import type { GameRecord } from "blackbeard-client/protocol";
// @ts-expect-error It may be null.
const left = (table: Table): number => table.timeLeft();
// @ts-expect-error There is no such reason.
const report = (me: Me) => me.report({ player: "", table: "", reason: "luck" });
"""


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
async def test_the_javascript_tests_pass(server, name):
    player, tokens = new_guest("Anne"), server.parts.players.tokens
    report = await run(
        "node",
        "--test-reporter=tap",
        HERE / name,
        cwd=PACKAGE,
        SERVER=server.http,
        FRESH_TOKEN=tokens.issue(player),
        EXPIRED_TOKEN=tokens.issue(player, seconds=-1),
    )
    assert re.search(r"^# pass [1-9]", report, re.MULTILINE), report


async def test_the_types_match_the_schema():
    fresh = await run("node", "tools/protocol-types.js", cwd=PACKAGE)
    assert (PACKAGE / "src/protocol.ts").read_text() == fresh, "run `npm run types` in clients/js"


async def test_the_manuals_examples_play_and_compile_with_the_packed_library(server, tmp_path):
    source, app = tmp_path / "source", tmp_path / "app"
    shutil.copytree(PACKAGE, source, ignore=shutil.ignore_patterns("node_modules", "dist"))
    (source / "node_modules").symlink_to(PACKAGE / "node_modules")
    (packed,) = json.loads(await run("npm", "pack", "--json", cwd=source))
    installed = app / "node_modules/blackbeard-client"
    installed.mkdir(parents=True)
    await run("tar", "xf", source / packed["filename"], "--strip-components=1", cwd=installed)
    (app / "node_modules/ws").symlink_to(PACKAGE / "node_modules/ws")
    (game, players, _mobile), (typed,) = examples("javascript", "js"), examples("javascript", "ts")
    (app / "package.json").write_text('{"type": "module"}')
    (app / "game.js").write_text(game.replace("http://localhost:8000", server.http))
    (app / "players.js").write_text(f"""
        import {{ Client }} from "blackbeard-client";
        import {{ WebSocket }} from "ws";
        const url = "{server.http}", storage = undefined;
        const client = new Client(url, {{ name: "Anne", WebSocket }});
        await client.createTable({{ seats: 4 }});
        {players}
        client.close();
    """)

    totals, about = [await run("node", name, cwd=app) for name in ("game.js", "players.js")]

    assert sum(map(int, re.findall(r"\d+", totals))) == 25
    assert about == "0 wins, rated null\nwaiting, your turn: false\nWelcome back, Anne\n"
    assert game in (installed / "README.md").read_text()
    assert "dependencies" not in json.loads((installed / "package.json").read_text())
    (app / "app.ts").write_text(typed + MISUSE)
    strict = ["--strict", "--noEmit", "--module", "nodenext", "--skipDefaultLibCheck"]
    await run(PACKAGE / "node_modules/.bin/tsc", *strict, "app.ts", cwd=app)
