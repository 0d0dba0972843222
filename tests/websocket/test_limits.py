import asyncio
import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.harness.server import eventually
from tests.harness.wire import FAST, Wire

PING = json.dumps({"type": "ping"})


def from_address(address):
    return {"X-Forwarded-For": address}


async def is_admitted(connect, node, headers=None):
    wire = await connect(node, hello=False, headers=headers)
    try:
        return bool(await wire.request("ping"))
    except (ConnectionError, ConnectionClosed):
        assert await wire.close_code() == 1013
        return False


@pytest.mark.parametrize("compression", [False, True])
async def test_a_frame_over_16_kib_closes_with_1009(start_node, connect, compression):
    wire = await connect(await start_node(compression=compression))
    assert bool(wire.socket.protocol.extensions) == compression

    assert (await wire.send_raw(PING.ljust(16384)))["type"] == "pong"
    await wire.socket.send(PING.ljust(16385))
    assert await wire.close_code() == 1009


async def test_a_client_that_never_says_hello_is_closed_with_1008(start_node, connect):
    node = await start_node(hello_seconds=2)
    welcomed, silent = await connect(node), await connect(node, hello=False)

    assert await silent.close_code() == 1008
    assert (await welcomed.request("ping"))["type"] == "pong"


@pytest.mark.parametrize("sent", [b"", b"GET /ws HTTP/1.1\r\nHost:"])
async def test_a_connection_that_never_finishes_a_request_is_dropped(start_node, sent):
    node = await start_node(hello_seconds=0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    writer.write(sent)

    with suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 30) == b""
    writer.close()


async def test_a_peer_that_answers_no_ping_is_dropped_and_one_that_does_is_kept(
    start_node, connect
):
    node = await start_node(silence_seconds=1.5)
    anne, mary = await connect(node), await connect(node)
    table = await anne.ok("create_table", seats=3)
    await mary.ok("join_table", table=table)
    await anne.until(lambda: anne.view(table)["seats"][1]["connected"])

    mary.socket.transport.pause_reading()

    await anne.until(lambda: not anne.view(table)["seats"][1]["connected"])
    assert (await anne.request("ping"))["type"] == "pong"


async def test_a_burst_is_allowed_and_then_requests_wait(start_node, connect):
    node = await start_node(requests_per_second=1, request_burst=50)
    wire = await connect(node)

    replies = await asyncio.gather(*(wire.request("ping") for _ in range(100)))

    assert {reply["type"] for reply in replies[:49]} == {"pong"}
    assert replies[-1]["code"] == "rate_limited"
    assert 0 < replies[-1]["retry_after_ms"] <= 1000
    node.clock.advance(seconds=1)
    assert (await wire.request("ping"))["type"] == "pong"


@pytest.mark.parametrize(
    "frame", [PING, "{", json.dumps({"type": "play", "table": "X", "turn": 0, "card": "B1"})]
)
async def test_a_flood_that_goes_on_is_closed_with_1008(server, connect, frame):
    wire = await connect(server)
    with suppress(ConnectionClosed):
        for _ in range(3000):
            await wire.socket.send(frame)
    assert await wire.close_code() == 1008


async def test_accepted_plays_never_count_against_the_rate(start_node, connect):
    wire = await connect(await start_node(requests_per_second=1, request_burst=50))
    table = await wire.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST | {"rounds": 4})

    assert (await wire.play_out(table))["result"]["reason"] == "finished"

    replies = await asyncio.gather(*(wire.request("ping") for _ in range(40)))
    assert {reply["type"] for reply in replies} == {"pong"}


async def test_a_player_sits_at_only_so_many_tables(start_node, connect):
    node = await start_node(tables_per_player=2)
    anne, mary = await connect(node), await connect(node)
    first, second = [await anne.ok("create_table", seats=3, key=key) for key in "ab"]
    marys = await mary.ok("create_table", seats=3)

    assert await anne.refused("create_table", seats=3) == "too_many_tables"
    assert await anne.refused("join_table", table=marys) == "too_many_tables"
    assert await anne.refused("quick_match") == "too_many_tables"
    assert await anne.ok("create_table", seats=3, key="a") == first
    await anne.ok("join_table", table=second)
    await anne.ok("leave_table", table=first)
    await anne.ok("join_table", table=marys)


async def test_a_repeat_that_is_overtaken_gets_the_players_last_table(
    start_node, connect, monkeypatch
):
    node, other = [await start_node(tables_per_player=1) for _ in range(2)]
    anne, made = await connect(node), []
    phone = await connect(other, token=anne.token)
    accounts = node.parts.players.accounts
    enrol = accounts.enrol

    async def overtaken(player):
        made.append(await phone.ok("create_table", seats=3, key="a"))
        return await enrol(player)

    monkeypatch.setattr(accounts, "enrol", overtaken)

    assert [await anne.ok("create_table", seats=3, key="a")] == made


async def test_a_connection_watches_only_so_many_tables(start_node, connect):
    node = await start_node(watches_per_connection=1)
    anne, mary = await connect(node), await connect(node)
    annes, marys = await anne.ok("create_table", seats=3), await mary.ok("create_table", seats=3)

    for request in ("watch", "join_table"):
        assert await anne.refused(request, table=marys) == "too_many_watches"
    await anne.ok("watch", table=annes)
    await anne.ok("unwatch", table=annes)
    await anne.ok("watch", table=marys)
    assert anne.you(marys) is None


async def test_a_full_node_closes_with_1013_until_there_is_room(start_node, connect):
    node = await start_node(connections_per_node=1)
    first = await connect(node)

    assert not await is_admitted(connect, node)
    await first.close()
    await eventually(lambda: is_admitted(connect, node))


async def test_an_address_has_only_so_many_connections(start_node, connect):
    node = await start_node(connections_per_address=1, trusted_proxies=["127.0.0.0/8"])
    attempts = [
        ("192.0.2.1", True),
        ("192.0.2.1:5000", False),
        ("198.51.100.7, 192.0.2.1", False),
        ("::ffff:192.0.2.1", False),
        ("192.0.2.2", True),
        ("2001:db8::1", True),
        ("[2001:db8::2]:443", False),
        ("127.0.0.1", True),
        ("127.0.0.1", True),
    ]
    outcomes = [(a, await is_admitted(connect, node, from_address(a))) for a, _ in attempts]
    assert outcomes == attempts


async def test_a_forwarded_header_is_believed_only_from_a_configured_proxy(start_node, connect):
    node = await start_node(connections_per_address=1)
    for _ in range(2):
        assert await is_admitted(connect, node, from_address("192.0.2.1"))


async def test_an_address_makes_only_so_many_guests(start_node, connect):
    node = await start_node(guests_per_address_per_minute=1, trusted_proxies=["127.0.0.1"])
    headers = from_address("192.0.2.1")
    first = await connect(node, headers=headers)
    second = await connect(node, hello=False, headers=headers)

    refusal = await second.request("hello", protocol=1)

    assert refusal["code"] == "rate_limited"
    assert (await connect(node, headers=headers, token=first.token)).id == first.id
    node.clock.advance(seconds=refusal["retry_after_ms"] / 1000 + 0.01)
    assert (await second.hello()).id != first.id


async def test_origins_can_be_restricted(start_node, connect):
    node = await start_node(allowed_origins="https://cards.example/, https://other.example")

    assert await is_admitted(connect, node, {"Origin": "https://Cards.example"})
    assert await is_admitted(connect, node), "an app sends no origin"
    with pytest.raises(InvalidStatus, match="403"):
        await connect(node, headers={"Origin": "https://cards.example.net"})


async def test_a_websocket_at_another_path_is_refused(server):
    with pytest.raises(InvalidStatus, match="404"):
        await Wire.open(server.url.removesuffix("ws"))


async def test_metrics_need_loopback_or_the_token(start_node):
    node = await start_node(metrics_token="open sesame")
    proxied = from_address("192.0.2.1")

    async def status(headers):
        return (await node.get("/metrics", headers=headers)).status_code

    assert await status({}) == 200
    assert await status(proxied) == 403
    assert await status(proxied | {"Authorization": "Bearer guess"}) == 403
    assert await status(proxied | {"Authorization": "Bearer open sesame"}) == 200
