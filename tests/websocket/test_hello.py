import json

from blackbeard_server.table.state import Player
from tests.harness.server import node_in_process
from tests.harness.wire import FAST

DAY = 24 * 3600


async def test_a_new_guest_is_welcomed(server, connect):
    welcome = (await connect(server, name=" Anne ")).welcome

    assert (welcome["protocol"], welcome["player"]["name"], welcome["tables"]) == (1, "Anne", [])
    assert {"deltas", "find_players", "hint"} <= set(welcome["features"])
    assert "sandbox" not in welcome["features"]
    limits = {"frame_bytes": 16384, "requests_per_second": 20, "tables": 50, "watches": 100}
    assert welcome["limits"] == limits
    assert (await connect(server, name="Anne")).id != welcome["player"]["id"]


async def test_only_ping_is_allowed_before_hello(server, connect):
    wire = await connect(server, hello=False)

    assert abs((await wire.request("ping"))["now"] - server.clock.now()) < 60_000
    assert await wire.refused("create_table", seats=3) == "hello_required"
    assert await wire.refused("hello", protocol=2) == "unsupported_protocol"
    assert await wire.refused("hello", protocol=1, token="nonsense") == "invalid_token"
    assert await wire.refused("watch", table="X") == "hello_required"
    assert (await wire.hello()).id


async def test_a_token_outlives_the_node_and_keeps_the_id_and_name(redis, start_node, connect):
    async with node_in_process(redis.url) as first:
        anne = await connect(first, name="Anne")
        table = await anne.ok("create_table", seats=3)
    second = await start_node()

    again = await connect(second, token=anne.token)
    renamed = await connect(second, token=anne.token, name="Bonny")

    assert (again.welcome["player"], again.welcome["tables"]) == (anne.welcome["player"], [table])
    assert renamed.welcome["player"] == {"id": anne.id, "name": "Bonny", "avatar": None}
    assert (await connect(second, token=renamed.token)).welcome["player"]["name"] == "Bonny"


async def test_a_token_with_a_blank_name_from_the_first_release_stays_good(server, connect):
    token = server.parts.players.tokens.issue(Player("g_blank", "\u3164"))
    anne = await connect(server, token=token)
    await anne.ok("create_table", seats=3)
    assert anne.id == "g_blank"


async def test_a_configured_secret_signs_the_tokens(start_node, connect):
    one, same, other = [await start_node(secret=letter * 32) for letter in "aab"]
    anne = await connect(one)

    assert (await connect(same, token=anne.token)).id == anne.id
    stranger = await connect(other, hello=False)
    assert await stranger.refused("hello", protocol=1, token=anne.token) == "invalid_token"


async def test_a_guests_token_lasts_ninety_days_from_each_hello(server, connect):
    first = await connect(server)
    server.clock.advance(seconds=89 * DAY)
    renewed = await connect(server, token=first.token)
    server.clock.advance(seconds=2 * DAY)

    wire = await connect(server, hello=False)
    assert await wire.refused("hello", protocol=1, token=first.token) == "token_expired"
    assert (await wire.hello(token=renewed.token)).id == first.id


async def test_hello_is_safe_to_repeat_but_cannot_change_the_player(server, connect):
    anne, mary = await connect(server), await connect(server)
    player = anne.welcome["player"]

    assert (await anne.hello()).welcome["player"] == player
    assert (await anne.hello(token=anne.token)).welcome["player"] == player
    assert await anne.refused("hello", protocol=1, token=mary.token) == "forbidden"


async def test_welcome_lists_just_the_unended_tables_that_the_player_has_not_left(server, connect):
    anne = await connect(server)
    waiting = await anne.ok("create_table", seats=3)
    ended = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)
    left = await anne.ok("create_table", seats=3, bots=["easy"] * 2)
    await anne.play_out(ended)
    await anne.ok("leave_table", table=left)
    await anne.ok("watch", table=await (await connect(server)).ok("create_table", seats=3))
    assert (await anne.hello()).welcome["tables"] == [waiting]

    await anne.ok("join_table", table=left)
    assert set((await anne.hello()).welcome["tables"]) == {waiting, left}


async def test_bad_frames_get_one_reply_each_in_order_and_the_socket_stays_open(server, connect):
    wire = await connect(server)
    frames = ["{", '{"type": "x", "id": 1}', '{"type": "watch", "id": "b"}', b"\xff", "[]"]
    for frame in frames:
        await wire.socket.send(frame)
    await wire.request("ping")

    assert [(frame["code"], frame["re"]) for frame in wire.frames[1:-1]] == [
        ("invalid_json", None),
        ("unknown_type", 1),
        ("invalid_request", "b"),
        ("invalid_json", None),
        ("invalid_request", None),
    ]


async def test_a_request_may_come_as_binary_or_in_fragments(server, connect):
    wire = await connect(server)
    text = json.dumps({"type": "ping", "id": "é"}, ensure_ascii=False)

    assert (await wire.send_raw(b"\xef\xbb\xbf" + text.encode() + b"\n"))["re"] == "é"
    assert (await wire.send_raw([text[:5], text[5:9], text[9:]]))["re"] == "é"
