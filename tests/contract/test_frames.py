"""What the schema lets through for a client, and what the tests' stricter check does not."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import checked_frames
from tests.harness.checked_frames import FAULTS_FILE, fault_in, validator

PLAYED = {"type": "card_played", "seat": 0, "card": "B1", "by": "player"}
ERROR = {"type": "error", "re": None, "code": "internal", "message": "", "field": None}
ERROR |= {"retry_after_ms": None, "reason": None, "until": None, "table": None}


def published(name):
    return validator(name, strict=False).is_valid


@pytest.fixture
async def update(server, connect):
    wire = await connect(server)
    return wire.latest[await wire.ok("create_table", seats=3)] | {"resync": False}


async def test_clients_must_allow_additions_that_our_own_frames_may_not_have(update):
    assert (
        fault_in(json.dumps(update | {"events": [PLAYED]})) is fault_in(json.dumps(ERROR)) is None
    )
    for frame in (
        {"type": "forecast"},
        ERROR | {"code": "becalmed"},
        update | {"weather": 1},
        update | {"view": update["view"] | {"weather": 1}},
        update | {"view": update["view"] | {"status": "becalmed"}},
        update | {"events": [{"type": "weather_changed"}]},
        update | {"events": [PLAYED | {"by": "parrot"}]},
    ):
        assert published("ServerMessage")(frame), frame
        assert fault_in(json.dumps(frame)), frame


async def test_a_malformed_message_of_a_known_type_does_not_pass_as_an_unknown_one(update):
    for frame in (
        {},
        {"type": "ok", "re": 1},
        update | {"seq": "1"},
        update | {"events": [{"type": "card_played"}]},
        update | {"view": {"round": "one"}},
    ):
        assert not published("ServerMessage")(frame), frame


async def test_a_view_is_partial_only_in_a_delta_that_was_asked_for(update):
    delta = update | {"view": {"round": 1}}
    assert published("ServerMessage")(delta)
    assert not published("ServerMessage")(delta | {"resync": True})
    assert not fault_in(json.dumps(delta), deltas=True)
    assert fault_in(json.dumps(delta), deltas=False)


def test_requests_are_closed_and_may_have_null_for_an_optional_field():
    hello = {"type": "hello", "protocol": 1}
    assert published("ClientMessage")(hello | {"deltas": None, "name": None})
    for request in ({"protocol": 1}, hello | {"nmae": "Anne"}, hello | {"protocol": None}):
        assert not published("ClientMessage")(request), request


LEAKY_SERVER = """
from blackbeard_tools.cli.main import main
from blackbeard_server.websocket.socket import Socket

send = Socket.send
Socket.send = lambda socket, text: send(socket, text[:-1] + b',"leak":1}')
if __name__ == "__main__":
    main()
"""

LEAKY_TESTS = """
from tests.harness.server import ServerProcess

async def test_in_this_process(server, connect):
    import leaky
    await connect(server)

async def test_in_another_process(tmp_path, redis, connect):
    ServerProcess.command = [
        "leaky" if word == "blackbeard_server" else word for word in ServerProcess.command
    ]
    async with ServerProcess(tmp_path, redis_url=redis.url) as server:
        await connect(server)
"""


def test_a_stray_field_fails_a_test_that_would_otherwise_pass(tmp_path):
    root = Path(checked_frames.__file__).parents[2]
    (tmp_path / "leaky.py").write_text(LEAKY_SERVER)
    (tmp_path / "test_leaky.py").write_text(LEAKY_TESTS)
    variables = {name: value for name, value in os.environ.items() if name != FAULTS_FILE}
    pytest_command = [sys.executable, "-m", "pytest", "-rN", "-p", "tests.conftest"]
    run = subprocess.run(
        [*pytest_command, "-c", "pyproject.toml", tmp_path],
        cwd=root,
        env=variables | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "2 passed, 2 errors" in run.stdout, run.stdout
    assert run.stdout.count("\nWelcome: Additional properties are not allowed ('leak'") == 2
