"""What only the Dart package has. ../scenarios holds it to what all the libraries do."""

import asyncio
import re
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from tests.clients.programs import examples, run
from tests.harness import needs
from tests.harness.releases import RELEASES

pytestmark = pytest.mark.needs("dart")

HERE = Path(__file__).parent
PACKAGE = HERE.parents[2] / "clients/dart"


async def dart(*arguments, cwd=PACKAGE):
    return await run(needs.find("dart"), *arguments, cwd=cwd)


async def test_the_dart_tests_pass(server):
    report = await dart(HERE / "library_test.dart", server.http)
    assert re.search(r"^Passed [1-9]", report, re.MULTILINE), report


async def test_the_models_match_the_schema(tmp_path):
    await dart("tool/models.dart", tmp_path / "models.dart")
    fresh = (tmp_path / "models.dart").read_text() == (PACKAGE / "lib/src/models.dart").read_text()
    assert fresh, "run `dart clients/dart/tool/models.dart`"


@pytest.mark.parametrize("name", ["session.dart", "messages.dart"])
def test_the_first_releases_files_are_as_they_were(name):
    command = ["git", "show", f"{RELEASES[0]}:clients/dart/lib/{name}"]
    assert (PACKAGE / "lib" / name).read_bytes() == subprocess.check_output(command, cwd=PACKAGE)


async def test_the_manuals_examples_run_in_an_app_that_depends_on_the_package(server, tmp_path):
    (dependency,) = examples("dart", "yaml")
    game, players, _flutter = examples("dart", "dart")
    assert game in (PACKAGE / "README.md").read_text()
    (tmp_path / "pubspec.yaml").write_text(
        "name: app\nenvironment: {sdk: ^3.0.0}\n"
        + dependency.replace("path/to/clients/dart", str(PACKAGE))
    )
    (tmp_path / "game.dart").write_text(game.replace("http://localhost:8000", server.http))
    (tmp_path / "app.dart").write_text(f"""
        import 'package:blackbeard/blackbeard.dart';
        import 'package:blackbeard/session.dart' as released;
        import 'game.dart' as game;

        Future<void> main() async {{
          released.Session;
          await game.main();
          const url = '{server.http}', storage = null;
          final client = BlackbeardClient(url, name: 'Anne');
          await client.createTable();
          {players}
          client.close();
        }}
    """)

    await dart("--suppress-analytics", "pub", "get", "--offline", cwd=tmp_path)
    totals, *about = (await dart("app.dart", cwd=tmp_path)).splitlines()

    assert sum(map(int, re.findall(r"\d+", totals))) == 25
    assert about == ["0 wins, rated null", "waiting, your turn: false", "Welcome back, Anne"]


@pytest.mark.needs("browser")
async def test_it_plays_in_a_browser(server, start_node, tmp_path):
    script, elsewhere = tmp_path / "app.js", await start_node()
    await dart("compile", "js", "-O1", "--no-source-maps", "-o", script, HERE / "in_browser.dart")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=needs.find("browser"), args=["--disable-gpu", "--no-proxy-server"]
        )
        page, printed = await browser.new_page(), asyncio.Queue()
        page.on("console", lambda line: line.type == "log" and printed.put_nowait(line.text))
        page.on("pageerror", printed.put_nowait)
        await page.goto(f"{elsewhere.http}/healthz?server={server.http}")
        await page.add_script_tag(path=script)

        seen = "[25, Anné, true, table_not_found, unreachable, LinkStatus.reconnecting]"
        assert await printed.get() == seen
