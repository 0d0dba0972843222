"""The libraries' generated calls are current, and are the server's routes."""

import re
import subprocess
import sys

import pytest

from clients.generator.route import ROOT
from clients.generator.routes import OWN, SERVER

BY_HAND = {
    "POST /v1/me/reports",
    "POST /v1/me/sign-out",
    "DELETE /v1/me",
    "POST /v1/sign-in",
    "PUT /v1/session",
}


def shape(call):
    return re.sub(r"{\w+}", "{}", call)


@pytest.fixture
async def operations(server):
    paths = (await server.get("/v1/openapi.json")).json()["paths"]
    return {
        shape(f"{method.upper()} {path}"): operation
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


@pytest.mark.needs("node")
def test_the_generated_files_are_current(tmp_path):
    subprocess.run([sys.executable, "-m", "clients.generator", tmp_path], cwd=ROOT, check=True)

    fresh = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(fresh) == 4
    for path in fresh:
        committed = ROOT / path.relative_to(tmp_path)
        assert committed.read_bytes() == path.read_bytes(), "run .ci/generate"


async def test_each_call_is_a_route_with_those_parameters_and_that_answer(operations):
    for route in SERVER + OWN:
        operation = operations[shape(route.call)]
        query = {p["name"] for p in operation.get("parameters", []) if p["in"] == "query"}
        answers = {code: a for code, a in operation["responses"].items() if code < "300"}

        assert {p.name for p in route.in_query} == query - {"user"}, route.call
        assert bool(route.body) == ("requestBody" in operation), route.call
        if route.gives:
            assert f"schemas/{route.gives.__name__}'" in str(answers), route.call
        else:
            assert list(answers) == ["204"], route.call


async def test_every_route_that_takes_a_players_token_has_a_call(operations):
    for_players = {
        call
        for call, operation in operations.items()
        if "playerToken" in str(operation.get("security"))
    }
    assert for_players - {shape(route.call) for route in SERVER + OWN if route.token} == BY_HAND
