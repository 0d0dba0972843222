"""Bad input, rights, limits and lists."""

import pytest

from blackbeard_server.table.clock import DAY
from blackbeard_server.tournaments import entries, own
from tests.harness.server import eventually
from tests.lobbies.desk import Desk
from tests.players.app import App
from tests.tournaments.club import make, pages, refusal, standings, users


async def test_bad_input_is_refused_by_its_field(arrive, lobby, operator, clock):
    anne, now = await arrive("Anne"), clock.now()
    for caller, fields, code, field in [
        (anne, {"format": "swiss"}, "invalid_request", "format"),
        (anne, {"games": 2}, "invalid_request", "games"),
        (anne, {"format": "live", "games": 11}, "invalid_request", "games"),
        (anne, {"name": "x" * 81}, "invalid_request", "name"),
        (anne, {"options": {"public": True}}, "invalid_request", "options.public"),
        (
            anne,
            {"format": "live", "options": {"turn_seconds": 0}},
            "invalid_request",
            "options.turn_seconds",
        ),
        (anne, {"starts_at": now // 1000}, "invalid_request", "starts_at"),
        (anne, {"starts_at": now + 32 * DAY}, "invalid_request", "starts_at"),
        (anne, {"format": "live", "starts_at": now - 1}, "invalid_request", "starts_at"),
        (anne, {"ends_at": now - 1}, "invalid_request", "ends_at"),
        (lobby, {"ends_at": now + 32 * DAY}, "invalid_request", "ends_at"),
        (anne, {"public": True}, "forbidden", "public"),
        (anne, {"metadata": 0}, "forbidden", "metadata"),
        (anne, {"players": users("Mary")}, "forbidden", "players"),
        (operator, {"players": users("Mary")}, "forbidden", "players"),
        (lobby, {"players": users("Mary", "Jack", "Mary")}, "invalid_request", "players.2.id"),
        (App(anne.node, "nonsense"), {}, "invalid_token", "Authorization"),
    ]:
        answer = await caller.request("POST", "/tournaments", json={"format": "solo"} | fields)
        assert (answer.json()["code"], answer.json()["field"]) == (code, field), fields
    assert (await anne.node.request("POST", "/v1/tournaments", json={})).status_code == 401
    assert (await operator.get("/admin/tournaments"))["tournaments"] == []
    id = await make(anne)
    for path in "/standings?after=x", "/standings?around=you", "/deals/one", "/deals/1?after=-1":
        assert await refusal(anne, "GET", f"/tournaments/{id}{path}") == (400, "invalid_request")
    assert (await anne.get(f"/tournaments/{id[:5].lower()}-{id[5:]} "))["tournament"] == id


async def test_a_key_makes_one_tournament_for_each_director(server, arrive, desk):
    async def ask(token, **fields):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "tuesday"}
        body = {"format": "solo"} | fields
        return (await server.request("POST", "/v1/tournaments", headers=headers, json=body)).json()

    anne = await arrive("Anne")
    assert (first := await ask(anne.token)) == await ask(anne.token)
    assert (await ask(desk.key))["tournament"] != first["tournament"]
    assert (await ask(anne.token, seats=3))["code"] == "key_reused"


async def test_only_its_director_or_the_operator_directs_it(server, arrive, desk, lobby, operator):
    anne, mary = await arrive("Anne", desk), await arrive("Mary")
    inn = App(server, (await Desk.add(server, "inn")).key)
    id = await make(lobby, "live", metadata={"room": 7}, public=True)
    await anne.enter(id)
    assert await refusal(mary, "PUT", f"/tournaments/{id}/entry") == (403, "reserved")
    for other in anne, inn:
        assert "metadata" not in await other.get(f"/tournaments/{id}")
        for method, action in ("POST", "/start"), ("POST", "/end"), ("DELETE", ""):
            assert await refusal(other, method, f"/tournaments/{id}{action}") == (
                403,
                "not_director",
            )
        striking = "POST", f"/tournaments/{id}/disqualify"
        assert await refusal(other, *striking, json={"player": anne.id}) == (403, "not_director")
    assert await refusal(lobby, *striking, json={"player": mary.id}) == (404, "not_found")
    assert (await lobby.get(f"/tournaments/{id}"))["metadata"] == {"room": 7}

    table = (await operator.ok("POST", f"/tournaments/{id}/start")) and await anne.seated(id)
    for _ in range(2):
        assert (await operator.ok("DELETE", f"/tournaments/{id}"))["status"] == "cancelled"
    await anne.wire.until(lambda: anne.wire.view(table)["result"])
    assert anne.wire.view(table)["result"]["cause"] == "tournament"
    assert (await desk.feed())["items"][-1]["status"] == "cancelled"
    assert await refusal(lobby, "POST", f"/tournaments/{id}/start") == (409, "wrong_status")


async def test_each_list_has_its_own_newest_first(server, arrive, lobby, operator):
    anne = await arrive("Anne")
    private, public = await make(lobby), await make(lobby, "live", public=True)
    mine, operators = await make(anne), await make(operator, public=True)
    await anne.enter(operators)
    await anne.ok("POST", f"/tournaments/{mine}/end")

    async def ids(app, path, **query):
        return [t["tournament"] for t in await pages(app, path, "tournaments", limit=1, **query)]

    assert await ids(anne, "/tournaments") == [operators, public]
    assert await ids(anne, "/tournaments", status="open") == [public]
    assert await ids(lobby, "/tournaments") == [public, private]
    assert await ids(anne, "/me/tournaments") == [operators, mine]
    assert await ids(anne, "/me/tournaments", status="ended") == [mine]
    assert await ids(operator, "/admin/tournaments") == [operators, mine, public, private]
    [shown] = (await operator.get("/admin/tournaments", status="ended"))["tournaments"]
    assert (shown["director"], shown["lobby"]) == (anne.id, None)
    assert await refusal(lobby, "GET", "/admin/tournaments") == (401, "invalid_token")


async def test_a_large_fields_standings_follow_by_themselves_and_page_around_a_player(
    arrive, desk, lobby, clock
):
    id = await make(lobby, "live", players=users(*(f"M{n}" for n in range(350))))
    lines = await standings(lobby, id, limit=100)
    assert len({line["player"]["id"] for line in lines}) == 350
    member = await arrive(lines[200]["player"]["name"], desk)
    page = await member.get(f"/tournaments/{id}/standings", around="me", limit=5)
    assert [line["player"]["id"] for line in page["players"]] == [
        line["player"]["id"] for line in lines[198:203]
    ]
    await member.ok("DELETE", f"/tournaments/{id}/entry")
    clock.advance(seconds=60)

    async def dropped():
        return len(await standings(lobby, id, limit=100)) == 349

    await eventually(dropped)


async def test_entrants_and_each_players_tournaments_are_limited(arrive, lobby, monkeypatch):
    monkeypatch.setattr(entries, "MOST_OF_A_PLAYER", 1)
    anne, mary = await arrive("Anne"), await arrive("Mary")
    made = [await make(anne, "live") for _ in range(own.MOST_UNENDED)]
    one_more = "POST", "/tournaments"
    assert await refusal(anne, *one_more, json={"format": "solo"}) == (409, "too_many_tournaments")
    entry = "PUT", f"/tournaments/{await make(mary, 'live')}/entry"
    assert await refusal(anne, *entry) == (409, "too_many_tournaments")
    await anne.ok("DELETE", f"/tournaments/{made[0]}")
    await anne.ok(*entry)
    assert await refusal(mary, *entry) == (403, "tournament_full")


async def test_a_guest_makes_only_so_many_an_hour(start_node, connect):
    node = await start_node(trusted_proxies=["127.0.0.1"], drain_seconds=0.1)
    token = (await connect(node)).token
    headers = {"Authorization": f"Bearer {token}", "X-Forwarded-For": "203.0.113.7"}
    for _ in range(30):
        made = await node.request(
            "POST", "/v1/tournaments", headers=headers, json={"format": "live"}
        )
        await node.request(
            "DELETE", f"/v1/tournaments/{made.json()['tournament']}", headers=headers
        )
    late = await node.request("POST", "/v1/tournaments", headers=headers, json={"format": "live"})
    assert late.json()["code"] == "rate_limited"


@pytest.mark.parametrize("ask", [("POST", "/tournaments"), ("GET", "/tournaments/daily")])
async def test_none_is_made_while_an_older_node_lives(server, arrive, ask):
    anne = await arrive("Anne")
    await server.parts.context.nodes.beat("of-release-1.1")
    assert await refusal(anne, *ask, json={"format": "solo"}) == (503, "upgrading")
