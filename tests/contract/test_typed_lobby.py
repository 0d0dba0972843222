import asyncio
import json
import shutil
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

import pytest

from tests.lobbies.desk import Desk

HERE = Path(__file__).parent
TSC = "node_modules/.bin/tsc --strict --skipLibCheck --module nodenext --target es2022 --types node"


@pytest.mark.needs("node")
async def test_a_lobby_typed_from_the_document_compiles_and_runs(server, tmp_path):
    async def run(*command):
        process = await asyncio.create_subprocess_exec(
            *command, cwd=tmp_path, stdout=PIPE, stderr=STDOUT
        )
        output, _ = await asyncio.wait_for(process.communicate(), 180)
        assert process.returncode == 0, output.decode()
        return output

    document = (await server.get("/v1/openapi.json")).json()
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    for name in ("typed-lobby.ts", "package.json"):
        shutil.copy(HERE / name, tmp_path)

    await run("node_modules/.bin/openapi-typescript", "openapi.json", "-o", "blackbeard.d.ts")
    await run(*TSC.split(), "typed-lobby.ts")
    key = (await Desk.add(server)).key
    output = await run("node", "typed-lobby.js", document["servers"][0]["url"], key)

    assert json.loads(output) == {
        "user": "41",
        "links": 2,
        "metadata": {"match": 17},
        "listed": [["41", "42", None]],
        "recorded": ["41", "42", None],
        "timeline": ["created", "ended"],
        "ban": [True, "banned"],
        "notices": ["lobby, 2 absent"],
    }
