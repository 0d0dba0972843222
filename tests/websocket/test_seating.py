import asyncio
from collections import Counter

from tests.harness.wire import FAST, level, seat_people


def sitters(view):
    return [seat["player"] and seat["player"]["id"] for seat in view["seats"]]


async def test_creating_a_table_sends_a_whole_resync_and_then_ok(server, connect):
    anne = await connect(server, name="Anne", deltas=True)
    table = await anne.ok("create_table", seats=3, bots=["easy"], options={"rounds": 2})

    _, update, ok = anne.frames
    assert ok == {"type": "ok", "re": 2, "table": table, "new_seat": True}
    assert (update["resync"], update["events"]) == (True, [])
    assert update["you"] == {"seat": 0, "hand": [], "legal": []}
    here = {"bot": None, "connected": True, "autopilot": False, "left": False, "away_since": None}
    assert len(update["view"].pop("seed_hash")) == 64
    assert update["view"] == {
        "status": "waiting",
        "options": {
            "rounds": 2,
            "turn_seconds": 30,
            "bot_delay_ms": 800,
            "joker_then_pirate": "cannon_fire",
            "next_leader": "blackbeard",
            "public": False,
            "spectators": True,
        },
        "host": 0,
        "seats": [
            here | {"player": {"id": anne.id, "name": "Anne", "avatar": None}},
            here | {"player": None, "connected": False},
            here | {"player": {"id": "bot_2", "name": "Gunner", "avatar": None}, "bot": "easy"},
        ],
        "round": 0,
        "scores": [],
        "totals": [0, 0, 0],
        "points": [0, 0, 0],
        "taken": [[], [], []],
        "cards_left": [0, 0, 0],
        "tricks": [],
        "rigged": False,
        "rated": False,
        "lesson": None,
        "waiting": {"search": "options", "host_passes_at": None, "rematch": None},
        "rematch_status": None,
        "tournament": None,
    } | dict.fromkeys(
        ["last_trick", "trick", "turn", "starts_at", "paused_until", "result", "rematch"]
    )


async def test_the_same_key_gives_one_table_even_from_two_nodes_at_once(start_node, connect):
    nodes = [await start_node(), await start_node()]
    anne = await connect(nodes[0])
    devices = [await connect(nodes[n % 2], token=anne.token) for n in range(6)]

    tables = await asyncio.gather(*(d.ok("create_table", seats=3, key="k") for d in devices))

    assert list(set(tables)) == (await anne.hello()).welcome["tables"]
    assert await anne.ok("create_table", seats="3", key="k", options={"rounds": 6}) == tables[0]
    assert await anne.refused("create_table", seats=4, key="k") == "key_reused"
    assert await anne.ok("create_table", seats=3, key="K") != tables[0]
    assert await (await connect(nodes[0])).ok("create_table", seats=3, key="k") != tables[0]


async def test_tables_dealt_at_once_have_independent_deals(server, connect):
    anne = await connect(server)
    creating = [anne.ok("create_table", seats=3, bots=["easy"] * 2) for _ in range(30)]
    tables = await asyncio.gather(*creating)
    assert len({tuple(anne.updates(table)[0]["you"]["hand"]) for table in tables}) == 30


async def test_eight_people_race_for_three_seats(start_node, connect):
    nodes = [await start_node(), await start_node()]
    host = await connect(nodes[0])
    table = await host.ok("create_table", seats=4)
    racers = [await connect(nodes[n % 2]) for n in range(8)]

    replies = await asyncio.gather(*(r.request("join_table", table=table) for r in racers))

    assert Counter(reply.get("code") for reply in replies) == {None: 3, "table_full": 5}
    winners = [r for r, reply in zip(racers, replies, strict=True) if reply["type"] == "ok"]
    await level([host, *winners], table)
    assert set(sitters(host.view(table))) == {wire.id for wire in [host, *winners]}
    for racer in racers:
        assert (await racer.hello()).welcome["tables"] == ([table] if racer in winners else [])


async def test_one_person_on_two_devices_has_one_seat(start_node, connect):
    nodes = [await start_node(), await start_node()]
    host, phone = await connect(nodes[0]), await connect(nodes[0])
    laptop = await connect(nodes[1], token=phone.token)
    table = await host.ok("create_table", seats=4)

    await asyncio.gather(phone.ok("join_table", table=table), laptop.ok("join_table", table=table))

    assert phone.you(table)["seat"] == laptop.you(table)["seat"] == 1
    await phone.ok("unwatch", table=table)
    await host.ok("watch", table=table)
    assert sitters(host.view(table)) == [host.id, phone.id, None, None]
    assert host.view(table)["seats"][1]["connected"]
    await laptop.close()
    await host.until(lambda: not host.view(table)["seats"][1]["connected"])


async def test_a_seat_may_be_chosen(server, connect):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    table = await anne.ok("create_table", seats=4)

    await mary.ok("join_table", table=f" {table.lower()} ", seat=2)

    assert await jack.refused("join_table", table=table, seat=2) == "seat_taken"
    assert await jack.refused("join_table", table=table, seat=4) == "invalid_request"
    assert await jack.refused("join_table", table="NO SUCH {TABLE}") == "table_not_found"
    await jack.ok("join_table", table=table)
    await mary.ok("join_table", table=table, seat=3)
    assert sitters(mary.view(table)) == [anne.id, jack.id, mary.id, None]
    await level([anne, mary], table)
    assert [update["events"] for update in anne.updates(table)[1:]] == [
        [{"type": "seat_changed", "seat": 2}],
        [{"type": "seat_changed", "seat": 1}],
    ]


async def test_a_spectator_who_sits_down_gets_a_resync_with_their_seat(server, connect):
    anne, mary = await connect(server), await connect(server)
    table = await anne.ok("create_table", seats=3)
    await mary.ok("watch", table=table)
    await mary.ok("join_table", table=table)

    seen = [(update["resync"], update["you"]) for update in mary.updates(table)]
    assert seen == [(True, None), (True, {"seat": 1, "hand": [], "legal": []})]


async def test_only_the_host_starts_and_bots_take_the_empty_seats(server, connect):
    anne, mary = await connect(server), await connect(server)
    table = await anne.ok("create_table", seats=4, options={"bot_delay_ms": 5000})
    await mary.ok("join_table", table=table)

    assert await mary.refused("start", table=table) == "not_host"
    await anne.ok("start", table=table, level="easy")
    await anne.ok("start", table=table)

    assert [seat["bot"] for seat in anne.view(table)["seats"]] == [None, None, "easy", "easy"]
    assert (anne.view(table)["status"], len(anne.events(table, "round_started"))) == ("playing", 1)
    assert await anne.refused("remove_player", table=table, player=mary.id) == "wrong_status"


async def test_the_host_removes_a_player_who_is_left_watching(server, connect):
    anne, mary = await connect(server), await connect(server)
    table = await anne.ok("create_table", seats=3)
    await mary.ok("join_table", table=table)

    assert await mary.refused("remove_player", table=table, player=anne.id) == "not_host"
    assert await anne.refused("remove_player", table=table, player=anne.id) == "invalid_request"
    for _ in range(2):
        await anne.ok("remove_player", table=table, player=mary.id)

    await level([anne, mary], table)
    assert (sitters(mary.view(table)), mary.you(table)) == ([anne.id, None, None], None)
    assert (await mary.hello()).welcome["tables"] == []


async def test_leaving_passes_the_hosts_role_on_and_the_last_one_out_cancels(server, connect):
    anne, mary = await connect(server), await connect(server)
    table = await anne.ok("create_table", seats=4, bots=["easy"])
    await mary.ok("join_table", table=table, seat=2)

    await anne.ok("leave_table", table=table)
    assert (anne.view(table)["host"], anne.you(table)) == (2, None)
    await mary.ok("leave_table", table=table)
    await anne.ok("leave_table", table=table)

    result = mary.view(table)["result"]
    assert (result["reason"], result["cause"], result["places"]) == (
        "cancelled",
        "everyone_left",
        [],
    )
    assert anne.view(table)["status"] == "waiting", "she stopped watching as she left"
    assert await anne.refused("join_table", table=table) == "wrong_status"


async def test_leaving_in_play_turns_autopilot_on_and_keeps_the_seat(server, connect):
    wires = [await connect(server) for _ in range(3)]
    table = await seat_people(wires, bot_delay_ms=5000)
    mary = wires[1]

    await mary.ok("leave_table", table=table)
    seat = mary.view(table)["seats"][1]
    assert (seat["player"]["id"], seat["autopilot"], seat["connected"]) == (mary.id, True, False)

    await mary.ok("join_table", table=table)
    await mary.ok("autopilot", table=table, on=False)
    seat = mary.view(table)["seats"][1]
    assert (mary.you(table)["seat"], seat["autopilot"], seat["connected"]) == (1, False, True)


async def test_an_emote_reaches_the_table_and_needs_a_seat(server, connect):
    anne, spectator = await connect(server), await connect(server)
    table = await anne.ok("create_table", seats=3)
    await spectator.ok("watch", table=table)

    assert await spectator.refused("emote", table=table, emote="arr") == "not_seated"
    await anne.ok("emote", table=table, emote="arr")

    await level([anne, spectator], table)
    assert spectator.events(table, "emoted") == [{"type": "emoted", "seat": 0, "emote": "arr"}]


async def test_ok_says_whether_the_seat_is_new(server, connect):
    async def is_new(wire, type, **fields):
        return (await wire.request(type, **fields))["new_seat"]

    anne, mary = await connect(server), await connect(server)
    wish = {"seats": 3, "bots": ["easy"], "options": FAST, "key": "once"}
    assert [await is_new(anne, "create_table", **wish) for _ in range(2)] == [True, False]
    (table,) = anne.latest
    assert [await is_new(mary, "join_table", table=table) for _ in range(2)] == [True, False]
    await asyncio.gather(anne.play_out(table), mary.play_out(table))
    assert not await is_new(mary, "join_table", table=table)
    assert [await is_new(mary, "rematch", table=table) for _ in range(2)] == [True, False]
    assert [await is_new(anne, "quick_match") for _ in range(2)] == [True, False]
    assert "new_seat" not in await anne.request("watch", table=table)


async def test_of_two_devices_that_join_at_once_one_takes_the_seat(start_node, connect):
    nodes = [await start_node(), await start_node()]
    table = await (await connect(nodes[0])).ok("create_table", seats=4)
    phone = await connect(nodes[0])
    devices = [phone, await connect(nodes[1], token=phone.token)]

    replies = await asyncio.gather(*(wire.request("join_table", table=table) for wire in devices))

    assert sorted(reply["new_seat"] for reply in replies) == [False, True]
