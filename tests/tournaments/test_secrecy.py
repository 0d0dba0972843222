"""Until a tournament ends, nothing tells anyone a card of a deal that they have not played."""

import asyncio
import json
import re
from itertools import product

import pytest
from structlog.testing import capture_logs

from blackbeard_protocol.requests import REQUESTS
from blackbeard_server.lobbies.registry import Registry
from blackbeard_server.tournaments.state import seed_of_game
from tests.apps.stand_ins import Firebase
from tests.harness.server import eventually
from tests.lobbies.desk import Desk
from tests.players.app import App
from tests.tournaments.club import ADMIN_TOKEN, Entrant, counted, make, refusal

CARD = re.compile(r"(?<![\w-])[BFSPJ]\d{1,2}(?![\w-])")
CONTRACTS = "/v1/schema.json", "/v1/asyncapi.json", "/v1/openapi.json"
"""They list the deck."""
LAST = "/v1/me/sign-out", "/v1/me"
"""Each costs the caller their token."""


@pytest.fixture
async def server(start_node, tmp_path):
    archive = f"sqlite:///{tmp_path / 'archive.sqlite'}"
    return await start_node(
        admin_token=ADMIN_TOKEN, archive_url=archive, request_burst=9999, drain_seconds=0.1
    )


def calls_in(document, id, tables, player):
    """Each route that reads first, then the rest. The director's own would end the tournament."""
    values = {"tournament": [id], "table": tables, "player": [player], "deal": ["1", "2"]}
    for method, (route, operations) in product(("get", "put", "post", "delete"), document.items()):
        if method in operations and route not in CONTRACTS:
            names = re.findall("{(.*?)}", route)
            for chosen in product(*(values.get(name, ["current"]) for name in names)):
                query = "?round=1" if route.endswith("/review") else ""
                yield method, route, route.format(**dict(zip(names, chosen, strict=True))) + query


async def try_every_route(node, token, document, id, tables, player):
    """Gives all that was answered."""
    heard, headers = [], {"Authorization": f"Bearer {token}"} if token else {}
    directing = (await node.get(f"/v1/tournaments/{id}", headers=headers)).json()["directing"]
    calls = calls_in(document, id, tables, player)
    for method, route, path in sorted(calls, key=lambda c: c[0] != "get" and c[1] in LAST):
        ends_it = method != "get" and re.fullmatch("/v1/tournaments/{tournament}(/end)?", route)
        if ends_it and directing:
            continue
        body = {"player": player, "table": tables[0], "reason": "name"} if "report" in route else {}
        response = await node.request(method, path, headers=headers, json=body)
        assert response.status_code != 500, path
        heard.append((f"{method} {path}", response.text))
        if route == "/v1/me/sign-out" and response.is_success:
            headers = {"Authorization": f"Bearer {response.json()['token']}"}
    return heard


async def try_every_request(wire, tables, player):
    needs = {"turn": 0, "card": "J1", "emote": "arr", "player": player, "on": True}
    for (type, model), table in product(REQUESTS.items(), tables):
        if "table" in model.model_fields:
            fields = {name: value for name, value in needs.items() if name in model.model_fields}
            reply = await wire.request(type, table=table, **fields)
            assert reply["type"] == "error" or type in ("unwatch", "leave_table"), type
            assert reply.get("code") not in ("invalid_request", "internal"), reply
    return [("a frame", text) for text in wire.texts]


async def test_over_every_route_and_request(server, arrive):
    document = (await server.get("/v1/openapi.json")).json()["paths"]
    other = await Desk.add(server, "inn")
    await Registry(server.parts.context.database).set_all_tables("inn", True)
    director, entrant, stranger = [await arrive(name) for name in ("Anne", "Mary", "Jack")]
    finisher, halfway = await arrive("Grace", other), await arrive("Henry", other)
    with capture_logs() as logs:
        id = await make(director, rounds=2)
        tables = await asyncio.gather(finisher.play_solo(id), halfway.play_solo(id, rounds=1))
        await director.enter(id), await entrant.enter(id)  # Neither has looked at a card.
        await counted(stranger, id, 3)
        heard = [("the feed", json.dumps(await other.feed()))]
        for person in stranger, entrant, director:
            heard += await try_every_request(person.wire, tables, finisher.id)
        for token in None, other.key, stranger.token, entrant.token, director.token:
            heard += await try_every_route(server, token, document, id, tables, finisher.id)
    heard.append(("the log", repr(logs)))

    book = await server.parts.tournaments.shelf.current(id)
    assert book.tournament.status == "playing"
    seeds = book.tournament.seed, seed_of_game(book.tournament.seed, 1)
    for where, text in heard:
        assert not any(seed in text for seed in seeds), where
        assert not CARD.search(text), where
    assert (await other.feed())["items"] == []
    assert len(heard) > 5 * len(document)
    # The same search does find the cards of one who may see them.
    own = await finisher.request("GET", f"/me/tables/{tables[0]}/record")
    assert CARD.search(own.text)
    assert seeds[0] not in own.text


async def test_who_may_see_a_table_and_its_record_before_the_end_and_after(
    server, arrive, desk, lobby, operator
):
    anne, mary, jack = [await arrive(name, desk) for name in ("Anne", "Mary", "Jack")]
    inn = App(server, (await Desk.add(server, "inn")).key)
    id = await make(lobby, rounds=3)
    finished, cut_short = await asyncio.gather(anne.play_solo(id), mary.play_solo(id, rounds=1))
    hint = await mary.wire.request("hint", table=cut_short)
    assert (hint["code"], await anne.wire.refused("rematch", table=finished)) == ("forbidden",) * 2
    await operator.ok("DELETE", f"/admin/tables/{cut_short}")

    sealed = 403, "sealed"
    assert (await jack.wire.request("watch", table=finished))["reason"] == "sealed"
    for path in f"/tables/{finished}", f"/tables/{finished}/record":
        assert await refusal(inn, "GET", path) == sealed
        assert await lobby.get(path)
        assert await operator.get(path)
    assert await anne.get(f"/me/tables/{finished}/record")
    # Its seed would give the deal that it never reached.
    assert await refusal(mary, "GET", f"/me/tables/{cut_short}/record") == sealed
    assert await refusal(mary, "GET", f"/me/tables/{cut_short}/review?round=1") == sealed
    assert await refusal(lobby, "GET", f"/tables/{cut_short}/record") == sealed
    assert await refusal(operator, "GET", f"/tables/{cut_short}/record") == sealed
    assert await refusal(operator, "GET", f"/tournaments/{id}/deals/1") == sealed
    replay = await operator.get(f"/admin/tables/{cut_short}/replay")
    assert (set(replay), len(replay["rounds"])) == ({"seats", "rounds"}, 2)

    await lobby.ok("POST", f"/tournaments/{id}/end")
    for table in finished, cut_short:
        assert await inn.get(f"/tables/{table}/record")
        assert await jack.wire.ok("watch", table=table)


async def test_a_finished_game_of_a_live_one_tells_nothing_of_the_next(arrive, server):
    anne = await arrive("Anne")
    id = await make(anne, "live", games=2)
    await anne.enter(id)
    await anne.ok("POST", f"/tournaments/{id}/start")
    await anne.play(table := await anne.seated(id))
    seed = (await server.parts.tournaments.shelf.current(id)).tournament.seed
    said = json.dumps(await anne.get(f"/me/tables/{table}/record")) + "".join(anne.wire.texts)
    assert seed_of_game(seed, 1) in said
    assert seed not in said
    assert seed_of_game(seed, 2) not in said


async def test_no_push_and_no_notice_to_its_own_lobby_names_a_card_or_a_seed(
    start_node, connect, clock, tmp_path
):
    async with Firebase() as firebase:
        account = firebase.write_account(tmp_path / "account.json")
        node = await start_node(
            fcm_credentials_file=account, admin_token=ADMIN_TOKEN, drain_seconds=0.1
        )
        desk = await Desk.add(node)
        tokens = [(await desk.token(name))["token"] for name in ("Anne", "Mary")]
        anne, mary = [Entrant(node, await connect(node, token=token)) for token in tokens]
        lobby, options = App(node, desk.key), {"rounds": 1, "turn_seconds": 3600, "bot_delay_ms": 0}
        id = await make(lobby, "live", games=2, options=options)
        await anne.enter(id), await mary.enter(id)
        await mary.ok("PUT", "/me/devices/phone", json={"service": "fcm", "token": "a-token"})
        await mary.wire.close()
        await lobby.ok("POST", f"/tournaments/{id}/start")
        playing = asyncio.create_task(anne.play(table := await anne.seated(id)))

        def pushed(kind):
            clock.advance(seconds=0.2)
            return any(
                json.loads(p.body)["message"]["data"]["kind"] == kind for p in firebase.posts
            )

        await eventually(lambda: pushed("your_turn"))
        await App(node, ADMIN_TOKEN).ok("DELETE", f"/admin/tables/{table}")
        await playing
        await anne.seated(id, game=2)
        await eventually(lambda: pushed("ended"))

    notices = (await desk.feed())["items"]
    assert {notice["type"] for notice in notices} >= {"table_started", "table_ended"}
    seed = (await node.parts.tournaments.shelf.current(id)).tournament.seed
    for text in *(post.body.decode() for post in firebase.posts), json.dumps(notices):
        assert not CARD.search(text)
        assert not any(s in text for s in (seed, seed_of_game(seed, 1), seed_of_game(seed, 2)))
