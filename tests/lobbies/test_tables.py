import asyncio
from urllib.parse import parse_qs, urlsplit

from tests.harness.server import eventually
from tests.lobbies.desk import BOT, PAIR, SOLO, Desk, refusal, sit, user


async def test_users_play_without_signing_up_and_the_lobby_gets_the_result(
    start_node, server, desk, connect
):
    other_node = await start_node()
    made = await desk.open(PAIR, metadata={"match": 7})
    table = made["table"]
    assert made["seats"][2] == BOT
    anne = await sit(connect, server, made, 0)
    assert anne.welcome["tables"] == [table]
    assert (anne.view(table)["status"], anne.view(table)["host"]) == ("waiting", None)
    mary = await sit(connect, other_node, made, 1)

    view, _ = await asyncio.gather(anne.play_out(table), mary.play_out(table))

    started, ended = await desk.notices_to_the_end(table)
    assert (started["type"], ended["type"]) == ("table_started", "table_ended")
    assert started["metadata"] == ended["metadata"] == {"match": 7}
    assert started["seats"][0]["player"] == made["seats"][0]["player"]
    assert all(ended[field] == view[field] for field in ("result", "totals", "scores"))
    assert [(s["player"]["external_id"], s["no_show"], s["bot_cards"]) for s in ended["seats"]] == [
        ("user-anne", False, 0),
        ("user-mary", False, 0),
        (None, False, 20),
    ]
    assert not any("user-anne" in text or '"match"' in text for text in mary.texts)


async def test_a_user_is_one_player_whatever_their_name_or_the_form_of_their_id(desk):
    bodies = [{"id": 42, "name": "Anne"}, {"id": "42", "name": "Bonny"}, {"id": 42.0, "name": "A"}]
    players = [(await desk.token("Anne", player=body))["player"] for body in bodies]
    other = (await desk.token("Anne"))["player"]

    assert {(player["id"], player["external_id"]) for player in players} == {
        (players[0]["id"], "42")
    }
    assert other["id"] != players[0]["id"]


async def test_an_expired_token_keeps_its_seat_for_a_new_one(server, desk, connect, clock):
    table = (await desk.open(join_seconds=3600))["table"]
    token = (await desk.token("Anne", token_seconds=60))["token"]
    assert (await connect(server, token=token)).token == token
    clock.advance(seconds=61)

    wire = await connect(server, hello=False)
    assert await wire.refused("hello", protocol=1, token=token) == "token_expired"
    await wire.hello(token=(await desk.token("Anne"))["token"])
    assert wire.welcome["tables"] == [table]


async def test_a_seats_link_has_the_table_and_token_in_its_fragment(start_node, server, desk):
    behind_proxy = await start_node(public_url="https://cards.example/play/")
    for node, base in [(server, f"{server.http}/"), (behind_proxy, "https://cards.example/play/")]:
        made = await desk.at(node).open()
        url = made["seats"][0]["url"]
        assert url.partition("#")[0] == base
        assert parse_qs(urlsplit(url).fragment) == {
            "table": [made["table"]],
            "token": [made["seats"][0]["token"]],
        }


async def test_one_key_opens_one_table_however_often_and_wherever_it_is_sent(
    start_node, desk, clock
):
    desks = [desk, desk.at(await start_node(public_url=desk.node.http))] * 4
    answers = await asyncio.gather(*(d.open(key="k", metadata={"a": 1, "b": 2}) for d in desks))
    clock.advance(seconds=5)
    answers.append(await desk.open(key="k", metadata={"b": 2, "a": 1}, no_show="autopilot"))

    assert all(answer == answers[0] for answer in answers)
    assert len((await desk.ok("GET", "/v1/tables"))["tables"]) == 1


async def test_a_key_with_another_body_is_refused_and_seats_nobody(server, desk):
    await desk.open(key="k")

    response = await desk.ask_for_table(PAIR, key="k")

    assert refusal(response) == (409, "key_reused", "Idempotency-Key")
    mary = (await desk.token("Mary"))["player"]["id"]
    assert await server.parts.players.lists.read(mary) == []


async def test_a_key_whose_table_has_expired_opens_a_new_one_with_its_own_notices(
    start_node, clock
):
    desk = await Desk.add(node := await start_node(retention_seconds=60))
    table = await desk.cancelled_table(key="k")
    clock.advance(seconds=61)

    async def gone():
        return (await node.get(f"/v1/tables/{table}")).status_code == 404

    await eventually(gone)
    assert await desk.cancelled_table(key="k") == table
    assert len({notice["id"] for notice in await desk.notices(table)}) == 2


async def test_a_player_with_too_many_tables_is_named(start_node):
    desk = await Desk.add(await start_node(tables_per_player=1))
    first = await desk.open(key="k")

    response = await desk.ask_for_table([user("Mary"), user("Anne"), BOT])

    assert refusal(response) == (409, "too_many_tables", "seats.1.player.id")
    assert await desk.open(key="k") == first
    await desk.cancel(first["table"])
    await desk.open(PAIR)


async def test_a_lobby_lists_its_tables_with_its_own_ids_and_no_hand(server, desk, connect):
    waiting, playing = await desk.open(metadata="first"), await desk.open(SOLO)
    ended = await desk.cancelled_table()
    await sit(connect, server, playing, 0)

    async def listed(**query):
        return (await desk.ok("GET", "/v1/tables", params=query))["tables"]

    assert [t["table"] for t in await listed()] == [waiting["table"], playing["table"], ended]
    assert [t["table"] for t in await listed(status="playing")] == [playing["table"]]
    (first,) = await listed(status="waiting")
    assert first == await desk.ok("GET", f"/v1/tables/{waiting['table']}")
    assert first.pop("metadata") == "first"
    external_ids = [seat["player"].pop("external_id") for seat in first["view"]["seats"]]
    assert external_ids == ["user-anne", None, None]
    assert first == (await server.get(f"/v1/tables/{waiting['table']}")).json()
    early = await desk.request("GET", f"/v1/tables/{playing['table']}/record")
    assert refusal(early) == (409, "wrong_status", None)
    record = await desk.ok("GET", f"/v1/tables/{ended}/record")
    assert record["seats"][0]["player"]["external_id"] == "user-anne"
