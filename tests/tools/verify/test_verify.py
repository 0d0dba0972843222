"""`blackbeard verify`, on the records that a server gives."""

import asyncio
import json
from asyncio.subprocess import PIPE

import pytest
from typer.testing import CliRunner

from blackbeard_server.support.failure import Failure
from blackbeard_tools.cli.verify import app
from tests.harness.launch import BLACKBEARD
from tests.harness.wire import FAST, play_cards, seat_people
from tests.tools.verify.games import played


async def verify(*words):
    result = await asyncio.to_thread(CliRunner().invoke, app, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def url_of(server, table):
    return f"{server.http}/v1/tables/{table}/record"


async def test_a_finished_games_record_is_what_its_player_saw(server, connect):
    anne = await connect(server)
    options = FAST | {"rounds": 2}
    table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=options, entropy="x")
    first = anne.latest[table]
    with pytest.raises(Failure, match=r"409.*in play"):
        await verify(url_of(server, table))
    view = await anne.play_out(table)

    known = "--seed-hash", first["view"]["seed_hash"], "--entropy", "x"
    assert "Seats that added entropy: 0." in await verify(url_of(server, table), *known)
    record = (await server.get(f"/v1/tables/{table}/record")).json()
    assert record["rounds"][0]["hands"][0] == first["you"]["hand"]
    for name, event in [("plays", "card_played"), ("tricks", "trick_taken")]:
        recorded = [item | {"type": event} for r in record["rounds"] for item in r[name]]
        recorded = [{k: v for k, v in item.items() if k != "at"} for item in recorded]
        seen = anne.events(table, event)
        assert recorded[-len(seen) :] == seen
    assert all(record[field] == view[field] for field in ("scores", "totals", "result", "options"))


async def test_cancelled_and_abandoned_games_have_records_that_verify(server, connect, clock):
    wires = [await connect(server) for _ in range(3)]
    cancelled = await wires[0].ok("create_table", seats=3)
    await wires[0].ok("leave_table", table=cancelled)
    abandoned = await seat_people(wires, turn_seconds=0)
    await play_cards(wires, abandoned, 4)
    assert "Rounds dealt: 0. Cards played: 0." in await verify(url_of(server, cancelled))
    clock.advance(seconds=7 * 24 * 3600 + 1)
    await wires[0].until(lambda: wires[0].view(abandoned)["result"])

    findings = await verify(url_of(server, abandoned))
    assert "Rounds dealt: 1. Cards played: 4." in findings
    assert "No seat added entropy" in findings


async def test_a_sandbox_game_never_passes_as_fair(start_node, connect, tmp_path):
    anne = await connect(server := await start_node(sandbox=True))
    table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST, seed="a")
    await anne.play_out(table)
    record = (await server.get(f"/v1/tables/{table}/record")).json()
    (tmp_path / "unmarked.json").write_text(json.dumps(record | {"rigged": False}))

    with pytest.raises(Failure, match="`rigged`"):
        await verify(url_of(server, table))
    with pytest.raises(Failure, match="`seed`"):
        await verify(str(tmp_path / "unmarked.json"))


async def test_what_cannot_be_had_is_explained(server, tmp_path):
    (tmp_path / "huge").write_bytes(b" " * 5_000_000)
    (tmp_path / "empty").touch()
    for source, cause in [
        (tmp_path / "missing.json", "No such file"),
        (tmp_path, "directory"),
        (tmp_path / "huge", "over 4194304 bytes"),
        (tmp_path / "empty", "it is empty"),
        (url_of(server, "NOSUCH"), "404.*no table"),
        (f"{server.http}/#table=ANY", "web page"),
        (server.url, "Cannot fetch"),
    ]:
        with pytest.raises(Failure, match=cause):
            await verify(str(source))


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("200 OK\r\nContent-Length: 5000000", "over 4194304 bytes"),
        ("200 OK\r\nContent-Encoding: gzip, gzip", "compressed more than once"),
        ("302 Found\r\nLocation: /again\r\nContent-Length: 5000000", "too many redirects"),
    ],
)
async def test_an_answer_that_may_be_huge_is_refused_before_its_body_comes(head, cause):
    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(f"HTTP/1.1 {head}\r\n\r\n".encode())
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1") as site:
        with pytest.raises(Failure, match=cause):
            await verify(f"http://127.0.0.1:{site.sockets[0].getsockname()[1]}/")


async def test_the_command_exits_with_one_line_for_an_altered_record():
    record = played()
    record["totals"][2] -= 1
    process = await asyncio.create_subprocess_exec(
        *BLACKBEARD, "verify", "-", stdin=PIPE, stdout=PIPE, stderr=PIPE
    )

    output, errors = await process.communicate(json.dumps(record).encode())

    found = record["totals"][2]
    assert (process.returncode, output) == (1, b"")
    assert errors.decode() == (
        f"blackbeard: The record fails at `totals.2`: it is {found}, "
        f"but the scores give {found + 1}.\n"
    )
