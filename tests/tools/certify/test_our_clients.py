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
from tests.harness.releases import RELEASES, Release

CLIENTS = Path(__file__).parent / "clients"
ROOT = Path(__file__).parents[3]
ADDED = {"retry-delay", "table-error", "null-in-delta"}
NO_NEW_WATCH = {"table-error"}
"""The first release's JavaScript and Dart clients have this fault, against their own manual."""
UNCHECKED = "Its merge went unchecked."


@pytest.fixture
async def certify(start_node, monkeypatch):
    """Also holds each request that the client sends to the schema."""
    node = await start_node(sandbox=True)
    sent = []
    monkeypatch.setattr(Transcript, "from_client", _also(Transcript.from_client, sent.append))

    async def certify(*command, only=REQUIREMENTS):
        report, wanted = [], [REQUIREMENTS[name] for name in only]
        assert await examine(command, wanted, node.url, 60, report.append), "\n".join(report)
        assert len(sent) >= 15 * len(wanted)
        for text in sent:
            validator("ClientMessage").validate(json.loads(text))
        return "\n".join(report)

    return certify


def _also(method, hear):
    def both(self, text):
        hear(text)
        method(self, text)

    return both


async def test_the_python_library_passes(certify):
    assert UNCHECKED not in await certify(sys.executable, str(CLIENTS / "python_library.py"))


@pytest.mark.needs("node")
async def test_the_javascript_library_passes(certify):
    assert UNCHECKED not in await certify("node", str(CLIENTS / "js_library.mjs"))


@pytest.mark.needs("node")
async def test_the_first_releases_libraries_pass_what_was_added_since(certify, tmp_path):
    release = Release.unpack(RELEASES[0], tmp_path)
    library = str(release.folder / "clients/js/src/index.js")
    await asyncio.gather(
        certify(*release.python, str(CLIENTS / "python_library.py"), only=ADDED),
        certify("node", str(CLIENTS / "js_library.mjs"), library, only=ADDED - NO_NEW_WATCH),
    )


@pytest.mark.needs("dart")
@pytest.mark.parametrize(
    ("program", "spared"),
    [("clients/dart/bin/play.dart", set()), ("tests/contract/dart/play.dart", NO_NEW_WATCH)],
)
async def test_the_dart_library_and_the_frozen_client_pass_and_can_open_a_table(
    certify, start_node, tmp_path, program, spared
):
    dart, compiled = needs.find("dart"), str(tmp_path / "play.dill")
    await _output(dart, "--suppress-analytics", "compile", "kernel", ROOT / program, "-o", compiled)
    await certify(dart, compiled, only=REQUIREMENTS.keys() - spared)

    ordinary = await start_node()
    story = await _output(dart, compiled, env={"BLACKBEARD_URL": ordinary.url})
    assert story.count(" takes ") == 15
    assert sum(json.loads(story.split("Totals: ")[1].split(".")[0])) == 25


async def _output(*command, **options):
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, **options)
    output, _ = await process.communicate()
    assert process.returncode == 0, output
    return output.decode()
