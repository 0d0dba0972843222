import json
import os
import re
import subprocess
from pathlib import Path

import jsonschema_rs
import pytest
from typer.testing import CliRunner

from blackbeard_protocol.requests import REQUESTS
from blackbeard_tools.cli.schema import app
from tests.harness.checked_frames import SCHEMA

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ("", "protocol/schema.json"),
        ("asyncapi", "protocol/asyncapi.json"),
        ("reference", "docs/clients/reference.md"),
    ],
)
def test_the_committed_copy_is_what_the_command_prints(arguments, path):
    fresh = CliRunner().invoke(app, arguments).stdout == (ROOT / path).read_text()
    assert fresh, f"It is stale. Run: blackbeard schema {arguments} > {path}"


async def test_a_server_gives_the_committed_copies_to_any_origin(server):
    for name in ("schema.json", "asyncapi.json"):
        response = await server.get(f"/v1/{name}", headers={"Origin": "https://example.com"})
        assert response.json() == json.loads((ROOT / "protocol" / name).read_text())
        assert response.headers["access-control-allow-origin"] == "*"


def test_the_schema_is_a_valid_json_schema():
    jsonschema_rs.meta.validate(SCHEMA)


def test_every_link_within_the_reference_leads_to_a_heading():
    page = (ROOT / "docs/clients/reference.md").read_text()
    headings = [title.strip("`").lower() for title in re.findall(r"^#+ (.*)", page, re.MULTILINE)]
    assert set(REQUESTS) < set(headings)
    for target in re.findall(r"\]\(#(\w+)\)", page):
        assert headings.count(target) == 1, target


@pytest.mark.needs("node")
def test_asyncapis_own_parser_accepts_the_document_and_rejects_a_broken_one(tmp_path):
    committed, broken = ROOT / "protocol/asyncapi.json", tmp_path / "broken.json"
    broken.write_text(committed.read_text().replace('"action": "send"', '"action": "shout"'))
    output = subprocess.check_output(["node", HERE / "parse-asyncapi.js", committed, broken])
    accepted, rejected = json.loads(output)
    assert accepted == {"operations": [*REQUESTS, "update"], "faults": []}
    assert rejected["faults"]


@pytest.mark.needs("node")
def test_the_dart_classes_are_those_generated_from_the_first_release():
    generated = subprocess.check_output(
        ["sh", HERE / "dart/generate.sh", HERE / "version-1.json"],
        env=os.environ | {"PATH": f"{HERE / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}"},
        text=True,
    )
    assert generated == (ROOT / "clients/dart/lib/messages.dart").read_text()
