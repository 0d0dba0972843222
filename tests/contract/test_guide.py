"""Types the manual's exchanges into a real server, and runs the guide's bot."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

DOCS = Path(__file__).parents[2] / "docs/clients"
STAND_INS = ("K7QF2M9XTB", "R4DW8NH3YC", "g_4f2a", "eyJhbGci")
"""The manual's ids and token. Each stands for whatever the server first sends in its place."""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def shows(shown, frame, real):
    """Whether the manual's frame is this one with fields left out."""
    if isinstance(shown, dict):
        return isinstance(frame, dict) and all(
            key in frame and shows(value, frame[key], real) for key, value in shown.items()
        )
    if isinstance(shown, list):
        pairs = zip(shown, frame or (), strict=False)
        return len(shown) == len(frame or ()) and all(shows(*pair, real) for pair in pairs)
    return frame == (real.setdefault(shown, frame) if shown in STAND_INS else shown)


async def follow(page, open_wire):
    """Gives the number of frames that matched. Only updates may go unmentioned."""
    wire, read, real, matched = await open_wire(), 0, {}, 0
    for line in "".join(blocks(page, "text")).replace("\n  ", "").splitlines():
        if line == "(a new connection)":
            await wire.close()
            wire, read = await open_wire(), 0
        elif line.startswith("> "):
            for stand_in, value in real.items():
                line = line.replace(stand_in, value)
            await wire.socket.send(line[2:])
        else:
            shown = json.loads(line.removeprefix("< "))
            while True:
                await wire.until(lambda wire=wire, read=read: len(wire.frames) > read, 30)
                frame, read = wire.frames[read], read + 1
                if shows(shown, frame, real):
                    break
                assert frame["type"] == "update", f"the manual shows {line}, but got {frame}"
            matched += 1
    return matched


@pytest.fixture
async def open_wire(start_node, connect):
    node = await start_node(sandbox=True)
    return lambda: connect(node, hello=False)


@pytest.mark.parametrize("name", ["client-guide.md", "sandbox.md"])
async def test_the_server_answers_as_the_manual_shows(name, open_wire):
    page = (DOCS / name).read_text()
    assert await follow(page, open_wire) == page.count("\n< ") > 0


async def test_a_manual_that_is_wrong_is_caught(open_wire):
    page = (DOCS / "sandbox.md").read_text().replace('["J1", "J2"]', '["J2", "J1"]')
    with pytest.raises(AssertionError, match="the manual shows"):
        await follow(page, open_wire)


async def test_the_guides_bot_finishes_a_game_in_under_30_lines_with_only_websockets(server):
    (bot,) = blocks((DOCS / "client-guide.md").read_text(), "python")
    assert len(bot.splitlines()) < 30
    assert re.findall(r"^(?:import|from) (\w+)", bot, re.MULTILINE) == ["json", "os", "websockets"]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", bot, env={"BLACKBEARD_URL": server.url}, stdout=PIPE
    )
    output, _ = await process.communicate()
    assert sum(json.loads(output.decode().removeprefix("Totals: "))) == 150


@pytest.mark.needs("node")
def test_the_kotlin_recipe_leaves_no_field_of_a_type_that_it_cannot_decode():
    """quicktype makes a union a sealed class, with no serializer. kotlin/certify.sh compiles it."""
    page = (DOCS / "client-guide.md").read_text()
    recipe = re.search(r"^npx (quicktype.* -l kotlin.*\n.*) > Messages.kt", page, re.MULTILINE)[1]
    classes = subprocess.check_output(
        f"{Path(__file__).parent}/node_modules/.bin/{recipe}",
        shell=True,
        cwd=DOCS.parents[1] / "protocol",
        text=True,
    )
    unions = re.findall(r"^sealed class (\w+)", classes, re.MULTILINE)
    assert unions
    assert not re.findall(rf"val \w+: [\w<]*\b(?:{'|'.join(unions)})\b", classes)
    assert set(re.findall(r"val re: ([\w?]+)", classes)) == {"Long?"}
