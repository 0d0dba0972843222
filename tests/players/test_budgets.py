"""What one player, and one address, may cost a node."""

import asyncio

import pytest

from blackbeard_server.support import budgets
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings
from tests.lobbies.desk import Desk
from tests.players.app import open_solo

HOME, AWAY = ({"X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2"))


@pytest.fixture
async def server(start_node, monkeypatch):
    monkeypatch.setattr(budgets, "PLAYER_TABLES", 2)
    monkeypatch.setattr(budgets, "ADDRESS_TABLES", 3)
    monkeypatch.setattr(budgets, "ADDRESS_NEWCOMERS", 4)
    monkeypatch.setattr(budgets, "_FILES_BURST_SECONDS", 0.8)
    monkeypatch.setattr("blackbeard_server.support.work._BURST_SECONDS", 0.2)
    return await start_node(trusted_proxies="127.0.0.1")


@pytest.fixture
def stop_clock(monkeypatch):
    def stop():
        now = Clock().now()
        monkeypatch.setattr(Clock, "now", lambda _: now)

    return stop


def as_player(wire, address):
    return address | {"Authorization": f"Bearer {wire.token}"}


async def served_before_refusal(server, path, headers):
    for served in range(100):
        response = await server.get(path.format(served + 1), headers=headers)
        if response.status_code == 429:
            assert response.json()["retry_after_ms"] > 0
            assert response.headers["Access-Control-Allow-Origin"] == "*"
            return served
    raise AssertionError("it was never refused")


async def test_dear_requests_use_up_an_addresss_share_sooner_and_nobody_elses(
    server, connect, clock, stop_clock
):
    desk, wire = await Desk.add(server), await connect(server, headers=HOME)
    table = await wire.ok("create_table", seats=3, bots=["easy"] * 2, options={"bot_delay_ms": 0})
    move = await wire.my_turn(table)
    stop_clock()

    dear = await served_before_refusal(server, "/v1/tables?limit={}", HOME)

    assert await wire.refused("watch", table=table) == "rate_limited"
    await wire.ok("play", **move)
    assert (await server.get("/", headers=HOME)).status_code == 429
    lobby = HOME | {"Authorization": f"Bearer {desk.key}"}
    for path, headers in ("/readyz", HOME), ("/v1/tables", lobby), ("/v1/tables", {}):
        assert (await server.get(path, headers=headers)).status_code == 200
    assert await served_before_refusal(server, "/v1/tables/NONE", AWAY) > 3 * dear > 0
    clock.advance(seconds=1)
    await wire.ok("watch", table=table)


async def test_the_web_clients_files_have_a_budget_of_their_own(server, stop_clock):
    stop_clock()

    files = [await server.get("/static/embedding.json", headers=HOME) for _ in range(81)]

    assert [file.status_code for file in files] == [200] * 80 + [429]
    assert (await server.get("/v1/tables", headers=HOME)).status_code == 200
    assert (await server.get("/static/embedding.json", headers=AWAY)).status_code == 200


async def test_a_hello_that_is_told_to_wait_is_given_that_time(server, connect, stop_clock):
    stop_clock()
    wire = await connect(server, hello=False, headers=HOME)
    with server.parts.context.budgets.work.metering("192.0.2.1") as meter:
        meter.calls = 10**6

    wait = (await wire.request("hello", protocol=1))["retry_after_ms"] / 1000

    (connection,) = server.parts.gateway._connections
    assert connection._hello_timer.when() - asyncio.get_running_loop().time() > wait > 100


async def test_one_player_cannot_use_up_their_addresss_share(server, connect, stop_clock):
    anne, mary = await connect(server), await connect(server)
    stop_clock()

    assert await served_before_refusal(server, "/v1/me", as_player(anne, HOME))

    assert await served_before_refusal(server, "/v1/me", as_player(anne, AWAY)) == 0
    assert await served_before_refusal(server, "/v1/me", as_player(mary, HOME))


async def test_a_player_and_an_address_may_open_only_so_many_tables(server, connect, clock):
    anne, mary = [await connect(server, headers=HOME) for _ in range(2)]

    async def opens(wire, **key):
        clock.advance(seconds=1)
        reply = await wire.request("create_table", seats=3, **key)
        return reply.get("message") or reply["type"]

    assert [await opens(anne, key=key) for key in "aab"] == ["ok"] * 3
    assert await opens(anne) == "A player may open 2 tables an hour."
    assert await opens(mary) == "ok"
    assert await opens(mary) == "Your address may open 3 tables an hour."
    assert await mary.refused("quick_match") == "rate_limited"
    clock.advance(seconds=1)
    await mary.ok("join_table", table=next(iter(anne.latest)))
    assert await opens(await connect(server, headers=AWAY)) == "ok"


async def test_entering_a_tournament_counts_as_opening_a_table(server, connect, clock):
    wire = await connect(server, headers=HOME)
    await wire.ok("create_table", seats=3)
    made = await server.request(
        "POST", "/v1/tournaments", headers=as_player(wire, {}), json={"format": "solo"}
    )
    statuses = []
    for tournament in "daily", "daily", made.json()["tournament"]:
        clock.advance(seconds=1)
        path = f"/v1/tournaments/{tournament}/entry"
        statuses.append((await server.request("PUT", path, headers=as_player(wire, HOME))).json())

    assert [status.get("entry") for status in statuses[:2]] == ["entered"] * 2
    assert statuses[2]["message"] == "A player may open 2 tables an hour."


@pytest.mark.parametrize("request_type", ["join_table", "autopilot"])
async def test_a_full_redis_lets_a_player_back_to_a_game_that_they_left(
    redis, arrive, request_type
):
    anne = await arrive("Anne")
    await anne.ok("leave_table", table=(table := await open_solo(anne)))
    redis.call("CONFIG", "SET", "maxmemory", 1)

    await anne.ok(request_type, table=table, **{"on": False} if request_type == "autopilot" else {})

    assert [each["table"] for each in await anne.app.tables()] == [table]


async def test_an_address_may_have_only_so_many_new_guests_stored(server, connect):
    wires = [await connect(server) for _ in range(5)]

    async def sign_out(wire, address):
        return await server.request("POST", "/v1/me/sign-out", headers=as_player(wire, address))

    answers = [await sign_out(wire, HOME) for wire in wires]

    assert [answer.status_code for answer in answers] == [200] * 4 + [429]
    wires[0].welcome = answers[0].json()
    assert (await sign_out(wires[0], HOME)).status_code == 200
    assert (await sign_out(wires[4], AWAY)).status_code == 200


async def test_made_up_friends_count_as_new_guests(server, connect, clock):
    headers, statuses = as_player(await connect(server), HOME), []
    for digit in "0123":
        clock.advance(seconds=1)
        path = f"/v1/me/friends/g_{digit * 20}"
        statuses.append((await server.request("PUT", path, headers=headers)).status_code)

    assert statuses == [204, 204, 204, 429]


@pytest.mark.parametrize(("method", "path"), [("POST", "/me/sign-out"), ("DELETE", "/me")])
async def test_a_full_redis_serves_those_it_knows_and_adds_no_key_for_others(
    redis, arrive, method, path
):
    known, new = await arrive("Anne"), await arrive("Mary")
    await known.app.ok("POST", "/me/recovery")
    redis.call("CONFIG", "SET", "maxmemory", 1)

    assert await new.app.refused(method, path) == (503, "unavailable")
    await known.app.ok(method, path)

    assert redis.call("KEYS", f"*{new.id}*") == []


def test_the_budgets_grow_with_a_limit_that_the_operator_has_raised():
    def scale(**settings):
        return budgets.Budgets(Settings(**settings), Clock()).scale

    assert scale() == scale(connections_per_address=5) == 1
    assert scale(connections_per_address=20_000) == 20
