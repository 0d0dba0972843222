import asyncio
import json
import signal
import sys
from asyncio.subprocess import PIPE

import pytest

from blackbeard_server.support.failure import Failure
from blackbeard_tools.cli import loadtest as command
from tests.harness.server import eventually


async def loadtest(*arguments):
    program = (sys.executable, "-m", "blackbeard_server", "loadtest", *arguments)
    return await asyncio.create_subprocess_exec(*program, stdout=PIPE, stderr=PIPE)


async def test_json_is_alone_on_the_output_and_progress_goes_beside_it(server):
    options = ("--tables", "2", "--seconds", "1", "--interval", "0.1", "--json")
    process = await loadtest(server.http, *options)
    output, progress = await process.communicate()
    summary = json.loads(output)
    assert process.returncode == 0
    assert (summary["tables"], summary["connections"], summary["unended_tables"]) == (2, 8, 0)
    assert 0 < summary["moves"] <= 2 * (summary["seconds"] / 0.1 + 2)
    assert 0 < summary["latency_ms"]["p50"] <= summary["latency_ms"]["max"]
    assert b"Seating: 0 of 2 tables" in progress


async def test_ctrl_c_finishes_the_games_and_still_reports(server, redis):
    process = await loadtest(server.url, "--tables", "1", "--seconds", "3600")
    [key] = await eventually(lambda: redis.call("KEYS", "*:table:*"), seconds=90)
    process.send_signal(signal.SIGINT)
    output, _ = await process.communicate()
    assert process.returncode == 0
    assert b"1, on 4 connections" in output
    table = await server.parts.live.tables.read(key.rpartition(":")[2])
    assert table.end_reason == "finished"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"url": "ftp://127.0.0.1"}, "not a server's address"),
        ({"url": "", "interval": float("nan")}, "--interval must be a number"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_sent(arguments, told):
    with pytest.raises(Failure, match=told):
        command.loadtest(**arguments)
