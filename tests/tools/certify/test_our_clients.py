import asyncio
import json
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from blackbeard_tools.certify.examination import examine
from blackbeard_tools.certify.requirements import REQUIREMENTS
from blackbeard_tools.certify.transcript import Transcript
from tests.harness import needs
from tests.harness.checked_frames import validator

CLIENTS = Path(__file__).parent / "clients"
ROOT = Path(__file__).parents[3]


@pytest.fixture
async def certify(start_node, monkeypatch):
    """Also holds each request that the client sends to the schema."""
    node = await start_node(sandbox=True)
    sent = []
    monkeypatch.setattr(Transcript, "from_client", _also(Transcript.from_client, sent.append))

    async def certify(*command):
        report = []
        await examine(command, list(REQUIREMENTS.values()), node.url, 60, report.append)
        assert report[-1] == "Passed 15 of 15.", "\n".join(report)
        assert len(sent) > 15 * 15
        for text in sent:
            validator("ClientMessage").validate(json.loads(text))

    return certify


def _also(method, hear):
    def both(self, text):
        hear(text)
        method(self, text)

    return both


async def test_the_python_library_passes(certify):
    await certify(sys.executable, str(CLIENTS / "python_library.py"))


@pytest.mark.needs("node")
async def test_the_javascript_library_passes(certify):
    await certify("node", str(CLIENTS / "js_library.mjs"))


@pytest.mark.needs("dart")
@pytest.mark.parametrize("program", ["clients/dart/bin/play.dart", "tests/contract/dart/play.dart"])
async def test_the_dart_library_and_the_frozen_client_pass_and_can_open_a_table(
    certify, start_node, tmp_path, program
):
    dart, compiled = needs.find("dart"), str(tmp_path / "play.dill")
    await _output(dart, "--suppress-analytics", "compile", "kernel", ROOT / program, "-o", compiled)
    await certify(dart, compiled)

    ordinary = await start_node()
    story = await _output(dart, compiled, env={"BLACKBEARD_URL": ordinary.url})
    assert story.count(" takes ") == 15
    assert sum(json.loads(story.split("Totals: ")[1].split(".")[0])) == 25


async def _output(*command, **options):
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, **options)
    output, _ = await process.communicate()
    assert process.returncode == 0, output
    return output.decode()
