"""The project as users get it: a clone, a wheel, a git URL and the slim client."""

import asyncio
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.harness.launch import launch
from tests.harness.wire import FAST

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """What a clone would hold if the working tree were committed."""
    left_out = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "tests", "dist")
    return shutil.copytree(ROOT, tmp_path / "a clone", ignore=left_out)


def install(folder, requirement):
    run("uv", "venv", "--python", sys.executable, folder, cwd=folder.parent)
    run("uv", "pip", "install", "--python", folder, requirement, cwd=folder.parent)
    return folder / "bin"


def build_wheel(source, folder):
    # This goes by way of the source distribution, so that is tested too.
    run("uv", "build", "--python", sys.executable, source, "--out-dir", folder)
    return next(folder.glob("*.whl"))


async def check_that_it_hosts(command, folder, connect, **options):
    async with launch("--data-dir", "games", command=[command], cwd=folder, **options) as node:
        anne = await connect(node)
        table = await anne.ok("create_table", seats=3, bots=["easy", "normal"], options=FAST)
        assert sum((await anne.play_out(table))["totals"]) == 25

        page = await node.get("/")
        assets = re.findall(r'(?:src|href)="/?(static/[^"]+)"', page.text)
        assert assets
        for asset in [*assets, "static/js/src/index.js", "v1/schema.json"]:
            assert (await node.get(f"/{asset}")).status_code == 200, asset
    assert (folder / "games").is_dir()


async def test_a_wheel_hosts_a_game(clone, tmp_path, connect):
    programs = install(tmp_path / "venv", build_wheel(clone, tmp_path / "dist"))
    shutil.rmtree(clone)

    await check_that_it_hosts(programs / "blackbeard", tmp_path, connect)


async def test_a_git_url_hosts_a_game(clone, tmp_path, connect):
    git = ("git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.org")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message", "Everything")
    programs = install(tmp_path / "venv", f"blackbeard @ git+{clone.as_uri()}")
    shutil.rmtree(clone)

    await check_that_it_hosts(programs / "blackbeard", tmp_path, connect)


async def test_run_serve_needs_only_python(clone, tmp_path, connect):
    only_python = tmp_path / "bin"
    only_python.mkdir()
    (only_python / "python3").symlink_to(Path(sys.executable).resolve())
    for tool in ("dirname", "rm"):
        (only_python / tool).symlink_to(shutil.which(tool))

    await check_that_it_hosts(clone / "run", tmp_path, connect, env={"PATH": only_python})

    assert (clone / ".tools/uv/bin/uv").exists()


async def test_the_slim_client_plays_a_game_without_redis_or_the_server(clone, tmp_path, server):
    wheel = await asyncio.to_thread(build_wheel, clone / "clients/python", tmp_path / "dist")
    programs = await asyncio.to_thread(install, tmp_path / "venv", wheel)
    example = clone / "clients/python/examples/play_bots.py"

    output = await asyncio.to_thread(run, programs / "python", example, server.url)

    assert "Your place:" in output
    installed = {path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert "blackbeard_protocol" in installed
    assert not installed & {"redis", "blackbeard_server", "fastapi", "textual"}


def test_the_two_distributions_agree_on_their_version_and_dependencies():
    full, slim = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        for folder in (ROOT, ROOT / "clients/python")
    )

    assert slim["version"] == full["version"]
    assert slim["requires-python"] == full["requires-python"]
    # Only the server reaches into `websockets`, so only it is held to one minor version.
    wanted = {each.replace(",<18", ",<17.5") for each in slim["dependencies"]}
    assert wanted <= set(full["dependencies"])
