import asyncio

import pytest
from websockets.asyncio.server import serve

from blackbeard_client._address import Address
from blackbeard_server.store.tables.codec import decode
from blackbeard_server.support.failure import Failure
from blackbeard_tools.loadtest.run import LoadTest, Plan
from tests.harness.redis import free_port
from tests.harness.server import eventually, node_in_process


def start(port, tables=1, interval=0, **plan):
    """Plays until the event is set."""
    stop, address = asyncio.Event(), Address.parse(f"127.0.0.1:{port}")
    test = LoadTest(Plan(address, tables, 3600, interval, **plan), stop)
    return test, stop, asyncio.create_task(test.run())


def has_played(test):
    return eventually(lambda: "p99" in test.progress())


def stored_tables(redis):
    with redis.client() as client:
        keys = map(bytes.decode, client.keys("*:table:*"))
        return [decode(key.rpartition(":")[2], client.hget(key, "state")) for key in keys]


def endings(redis):
    return [table.end_reason for table in stored_tables(redis)]


def messages(summary, cause):
    return " ".join(finding.message for finding in summary.findings if finding.cause == cause)


async def test_a_game_that_ends_is_followed_by_another_and_all_are_finished(server, redis):
    _, stop, running = start(server.port)
    await eventually(lambda: len(stored_tables(redis)) > 1)
    stop.set()
    summary = await running
    assert set(endings(redis)) == {"finished"}
    assert 60 <= summary.moves <= 60 * len(endings(redis))
    assert summary.unended_tables == 0
    assert not messages(summary, "error")


async def test_a_full_node_is_named_and_the_tables_that_fit_are_measured(start_node, redis):
    server = await start_node(connections_per_node=7)
    test, stop, running = start(server.port, tables=40, interval=0.05)
    await has_played(test)
    stop.set()
    summary = await running
    assert (summary.tables_asked, summary.tables, summary.connections) == (40, 1, 4)
    assert "This node is full" in messages(summary, "server_limit")
    assert endings(redis) == ["finished"]


async def test_players_come_back_after_a_restart_and_finish_their_game(redis):
    port = free_port()
    async with node_in_process(redis.url, port=port):
        test, stop, running = start(port, interval=0.2)
        await has_played(test)
    async with node_in_process(redis.url, port=port):
        stop.set()
        summary = await running
    assert "1012" in messages(summary, "error")
    assert set(endings(redis)) == {"finished"}


async def test_a_server_that_has_gone_is_given_up_on_and_its_games_are_counted(redis):
    async with node_in_process(redis.url) as server:
        test, stop, running = start(server.port, interval=0.2, patience=2.5)
        await has_played(test)
    stop.set()
    assert (await running).unended_tables == 1


async def test_a_closed_port_is_one_clear_failure():
    *_, running = start(port := free_port())
    with pytest.raises(Failure, match=f"table at http://127.0.0.1:{port}. Cannot connect"):
        await running


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("<html>", "does not answer as a Blackbeard server does"),
        ('{"type":"error","re":1,"code":"odd","message":"\\u001b[2J"}', r"odd: \?\[2J"),
        ('{"type":"chatter"}', "No answer came"),
    ],
)
async def test_another_kind_of_server_is_one_clear_failure(answer, told):
    async def respond(socket):
        await socket.recv()
        await socket.send(answer)
        await socket.wait_closed()

    async with serve(respond, "127.0.0.1", port := free_port()):
        *_, running = start(port, patience=0.2 if "chatter" in answer else 30)
        with pytest.raises(Failure, match=told):
            await running
