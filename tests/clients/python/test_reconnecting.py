import asyncio
from contextlib import AsyncExitStack

import httpx
import pytest

from blackbeard_client import Client, errors
from blackbeard_client._backoff import backoff
from blackbeard_server.table.state import Player
from tests.clients.python.players import against_bots, first_legal
from tests.harness.server import eventually, node_in_process

DAY = 24 * 3600


def test_the_back_off_grows_to_a_ceiling_and_is_jittered():
    first, late = ([backoff(failures) for _ in range(50)] for failures in (0, 5000))

    assert 0 < max(first) <= 0.2 < min(late) < max(late) <= 5
    assert len(set(first)) > 40


async def test_requests_wait_out_an_outage_and_keep_their_order(proxy, open_client):
    states = []
    client = await open_client(proxy.url, on_connection=states.append)
    table = await client.create_table(6)
    proxy.refusing = True
    proxy.cut()
    await eventually(lambda: proxy.refused >= 2)
    assert not client.connected

    proxy.requests.clear()
    waiting = asyncio.gather(table.emote("hello"), table.start("easy"), table.autopilot(True))
    withdrawn = asyncio.create_task(table.leave())
    await asyncio.sleep(0)
    withdrawn.cancel()
    proxy.refusing = False
    await waiting

    sent = [request["type"] for request in proxy.requests]
    assert sent == ["hello", "watch", "emote", "start", "autopilot"]
    assert states == [True, False, True]


async def test_an_emote_whose_fate_is_unknown_is_not_sent_again(client, proxy):
    table = await client.create_table()
    proxy.lose_next("ok", then=proxy.cut)
    await table.emote("wow")
    proxy.refuse_next("emote", "unavailable", retry_after_ms=0)
    await table.emote("oops")
    await table.emote("arr")

    assert [emote["emote"] for emote in proxy.sent("emote")] == ["wow", "oops", "arr"]


async def test_a_burst_over_the_servers_rate_goes_through(start_node):
    node = await start_node(request_burst=50, requests_per_second=100)
    async with Client(node.http) as client:
        table = await client.create_table()
        watched = await asyncio.gather(*(client.watch(table.id) for _ in range(80)))

    assert {each.id for each in watched} == {table.id}


async def test_a_restart_of_the_server_is_invisible(redis, clock):
    async with AsyncExitStack() as nodes:
        node = await nodes.enter_async_context(node_in_process(redis.url, clock))
        async with Client(node.http) as client:
            table = await against_bots(client)

            async def restart_twice(view, you):
                if len(you.hand) in (8, 3):
                    await nodes.aclose()
                    restarted.set()
                return you.legal[0]

            restarted = asyncio.Event()
            game = asyncio.create_task(table.play_with(restart_twice))
            for _ in range(2):
                await restarted.wait()
                restarted.clear()
                await nodes.enter_async_context(node_in_process(redis.url, clock, port=node.port))

            assert (await game).reason == "finished"
            plays = (await client.record(table.id)).rounds[0].plays
            assert [play.by for play in plays if play.seat == 0] == ["player"] * 10


async def test_the_newest_token_is_kept_and_handed_over(proxy, server, open_client):
    tokens = []
    client = await open_client(proxy.url, on_token=tokens.append)
    for count in (2, 3):
        server.clock.advance(seconds=60 * DAY)  # Twice over, that outlasts the first token.
        proxy.cut()
        await eventually(lambda count=count: len(tokens) == count)

    assert client.token == tokens[-1] != tokens[0]


async def test_an_expired_token_is_a_distinct_error_and_makes_no_new_guest(client, proxy, server):
    table = await client.create_table()
    proxy.refuse_next("hello", "token_expired")
    proxy.cut()

    for waiting in (table.until(lambda view: view.result), client.wait_closed(), table.start()):
        with pytest.raises(errors.TokenExpired):
            await waiting
    assert [hello.get("token") for hello in proxy.sent("hello")] == [None, client.token]


async def test_the_hook_refreshes_an_expired_token_and_the_seat_is_kept(proxy, server, open_client):
    anne, calls = Player("g_anne", "Anne"), []

    async def refresh():
        calls.append(None)
        if len(calls) == 1:
            raise OSError("The app's own network is not back yet.")
        return server.parts.players.tokens.issue(anne)

    client = await open_client(
        proxy.url, token=server.parts.players.tokens.issue(anne), refresh_token=refresh
    )
    table = await against_bots(client)
    hand = table.you.hand
    proxy.to_server = lambda request: [
        request | {"token": server.parts.players.tokens.issue(anne, seconds=-1)}
        if request["type"] == "hello" and len(calls) < 2
        else request
    ]
    proxy.cut()

    await eventually(lambda: len(calls) == 2 and client.connected)
    assert table.you.hand == hand
    assert (await table.play_with(first_legal)).reason == "finished"


async def test_a_hook_that_gives_another_expired_token_is_not_asked_for_ever(server, open_client):
    expired = server.parts.players.tokens.issue(Player("g_anne", "Anne"), seconds=-1)

    async def refresh():
        return expired

    with pytest.raises(errors.TokenExpired):
        await open_client(token=expired, refresh_token=refresh)


async def test_a_deletion_that_was_given_up_may_be_asked_for_again(client, server, monkeypatch):
    send, erased = httpx.AsyncClient.send, asyncio.Event()

    async def lose_the_answer(http, request):
        monkeypatch.undo()
        await send(http, request)
        erased.set()
        await asyncio.Event().wait()

    await client.create_table(4)
    monkeypatch.setattr(httpx.AsyncClient, "send", lose_the_answer)
    deleting = asyncio.create_task(client.me.delete())
    await erased.wait()
    deleting.cancel()

    await client.me.delete()
    await client.wait_closed()
