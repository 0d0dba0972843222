import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.raw import frame, handshake, raw_peer
from tests.harness.wire import Wire

PING = '{"type": "ping", "id": "é"}'.encode()
GOODBYE = frame("CLOSE", (1000).to_bytes(2))


def in_fragments(data, count):
    middle = frame("CONT", fin=False) * (count - 2)
    return frame("TEXT", data[:25], fin=False) + middle + frame("CONT", data[25:])


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (frame("TEXT", b'"\xff"'), 1007),
        (frame("TEXT", b'"\xed\xa0\x80"'), 1007),
        (in_fragments(PING[:25], 3), 1007),
        (frame("TEXT", b"{", fin=False) + GOODBYE, 1000),
        (frame("TEXT", b"{", fin=False) + frame("TEXT", b"{}"), 1002),
        (in_fragments(PING, 257), 1008),
    ],
    ids=["bad byte", "surrogate", "half a letter", "close", "two messages", "257 fragments"],
)
async def test_frames_that_end_a_connection_get_their_close_code(server, sent, code):
    async with raw_peer(server, handshake() + sent) as peer:
        assert await peer.verdict() == code


async def test_a_message_may_have_256_fragments_and_be_cut_inside_a_letter(server):
    async with raw_peer(server, handshake() + in_fragments(PING, 256)) as peer:
        await peer.response()
        assert '"re":"é"' in (await peer.frame())[1].decode()


async def test_a_burst_of_pings_is_answered_even_between_fragments(server):
    sent = frame("TEXT", b"{", fin=False) + frame("PING", b"a") * 500 + frame("CONT", b"}")
    async with raw_peer(server, handshake() + sent) as peer:
        await peer.response()
        assert [(await peer.frame())[0] for _ in range(501)] == ["PONG"] * 500 + ["TEXT"]


async def test_a_long_backlog_of_requests_is_answered_in_order(start_node):
    requests = [frame("TEXT", b'{"type": "ping", "id": %d}' % n) for n in range(1000)]
    node = await start_node(request_burst=1000)
    async with raw_peer(node, handshake() + b"".join(requests)) as peer:
        await peer.response()
        for n in range(1000):
            assert b'"re":%d,' % n in (await peer.frame())[1]


async def test_the_first_subprotocol_offered_is_chosen(server):
    wire = await Wire.open(server.url, subprotocols=["json", "chat"])
    assert wire.socket.subprotocol == "json"
    await (await wire.hello()).close()


@pytest.mark.parametrize("header", [f"Cookie: {'a' * 32_000}", "Sec-WebSocket-Protocol:"], ids=len)
async def test_a_large_or_empty_header_does_not_stop_the_handshake(server, header):
    async with raw_peer(server, handshake(headers=header + "\r\n")) as peer:
        assert (await peer.response())[0] == 101


@pytest.mark.parametrize("hint", ["NOSUCH", "", "%ff&table=2"])
async def test_a_proxys_table_hint_is_ignored(server, hint):
    wire = await (await Wire.open(f"{server.url}?table={hint}")).hello()
    assert await wire.ok("create_table", seats=3)
    await wire.close()


async def test_the_servers_own_origin_is_always_allowed(start_node, connect):
    node = await start_node(allowed_origins="https://a.example", public_url="https://b.example/x")
    for own in (node.http, f"ws://127.0.0.1:{node.port}", "https://b.example:443"):
        await connect(node, headers={"Origin": own})
    for other in ("http://127.0.0.1:1", "http://a.example", "null", "http://[", "http://a:b"):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(node, headers={"Origin": other})
