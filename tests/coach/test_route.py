import asyncio
import os
import sys
from functools import partial

import psutil
import pytest
from structlog.testing import capture_logs

from blackbeard_server.bots.pool import CASUAL, LESSONS
from blackbeard_server.coach import budgets
from blackbeard_server.coach.coach import REVIEWS
from blackbeard_server.table.play import end
from tests.coach.asking import answer, ask, expected
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import FAST
from tests.players.app import App

PROXIED = {"trusted_proxies": ["127.0.0.1/32"]}


@pytest.fixture
def stall(monkeypatch):
    """`stall(node)` keeps its jobs from a worker, and gives the list in which they wait."""

    def stall(node):
        jobs = []

        def run(lane, function, *args):
            jobs.append(asyncio.get_running_loop().create_future())
            return jobs[-1]

        monkeypatch.setattr(node.parts.live.bots.queue, "run", run)
        return jobs

    return stall


def refusal(response):
    return response.status_code, response.json()["code"]


def review_keys(redis):
    return redis.call("KEYS", "*:review:*")


async def test_one_node_works_it_out_and_every_node_gives_it(start_node, finish, stall, redis):
    one, other = await start_node(), await start_node()
    app, table = await finish(one, rounds=2)
    elsewhere, idle = App(other, app.token), stall(other)

    first = await ask(app, table, 2)
    assert (first.status_code, first.headers["Retry-After"], first.content) == (202, "1", b"")
    review = (await answer(elsewhere, table, 2)).json()

    assert review == await expected(app, table, 2) == (await ask(app, table, 2)).json()
    assert {card["turn"] // 60 for card in review["cards"]} == {1}
    assert not idle
    [key] = review_keys(redis)
    assert 3500 < redis.call("TTL", key) <= 3600


async def test_it_is_for_a_seat_of_a_finished_game(server, finish, connect, redis):
    app, table = await finish(server)
    ned = await connect(server)
    stranger, path = App(server, ned.token), f"/me/tables/{table}/review"
    assert "coach" in ned.welcome["features"]

    assert refusal(await ask(stranger, table)) == (403, "forbidden")
    assert refusal(await server.get(f"/v1{path}?round=1")) == (401, "invalid_token")
    assert refusal(await ask(app, "2222222222")) == (404, "table_not_found")
    for number in "", 0, 2, "one", 10**30:
        response = await ask(app, table, number)
        assert (*refusal(response), response.json()["field"]) == (400, "invalid_request", "round")
    playing = await ned.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)
    assert refusal(await ask(stranger, playing)) == (409, "wrong_status")
    await server.parts.live.tables[playing].change(partial(end, reason="abandoned", cause="idle"))
    assert refusal(await ask(stranger, playing)) == (409, "wrong_status")
    assert not review_keys(redis)


async def test_a_player_pays_for_starting_a_review_and_not_for_asking_again(
    start_node, finish, stall, clock
):
    node = await start_node(reviews_per_player_per_hour=2)
    app, table = await finish(node, rounds=3)
    stall(node)

    asked = await asyncio.gather(*(ask(app, table, number) for number in (1, 1, 1, 2, 2, 2)))
    refused = await ask(app, table, 3)

    assert {response.status_code for response in asked} == {202}
    assert refusal(refused) == (429, "rate_limited")
    assert 1700 < int(refused.headers["Retry-After"]) <= 1800
    clock.advance(seconds=1800)
    assert (await ask(app, table, 3)).status_code == 202


async def test_an_address_has_a_budget_for_all_its_guests(start_node, finish, stall):
    node = await start_node(
        reviews_per_address_per_hour=1, reviews_per_player_per_hour=1, **PROXIED
    )
    anne, mary = await finish(node), await finish(node)
    stall(node)

    assert (await ask(*anne, address="203.0.113.1")).status_code == 202
    assert refusal(await ask(*mary, address="203.0.113.1")) == (429, "rate_limited")
    assert (await ask(*mary, address="203.0.113.2")).status_code == 202


@pytest.mark.parametrize(
    ("limit", "status"),
    [("WAITING_PER_PLAYER", 429), ("WAITING_PER_ADDRESS", 429), ("WAITING_PER_NODE", 503)],
)
async def test_only_so_many_may_wait(start_node, finish, stall, monkeypatch, limit, status):
    monkeypatch.setattr(budgets, limit, 2)
    app, table = await finish(node := await start_node(**PROXIED), rounds=3)
    jobs = stall(node)

    asked = [await ask(app, table, number, "203.0.113.1") for number in (1, 2, 3)]

    assert [response.status_code for response in asked] == [202, 202, status]
    assert len(jobs) == 1, "a player has one job in the queue at a time"


async def test_live_searches_go_ahead_of_reviews(server):
    queue, order = server.parts.live.bots.queue, []
    jobs = [queue.run(lane, str, lane.name) for lane in (CASUAL, REVIEWS, LESSONS, CASUAL)]
    for job in jobs:
        job.add_done_callback(lambda done: order.append(done.result()))
    await asyncio.gather(*jobs)
    assert order == ["casual", "casual", "lessons", "reviews"]


async def test_a_worker_killed_in_mid_review_changes_nothing(server, finish):
    app, table = await finish(server)
    before = set(psutil.Process().children())
    await ask(app, table)
    [worker] = await eventually(lambda: set(psutil.Process().children()) - before)
    worker.kill()
    assert (await answer(app, table)).json() == await expected(app, table)


async def test_a_search_that_keeps_failing_is_told_of_and_tried_again(
    server, finish, monkeypatch, tmp_path, redis
):
    app, table = await finish(server)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))

    failed = await answer(app, table)

    assert (*refusal(failed), failed.headers["Retry-After"]) == (503, "unavailable", "3")
    await eventually(lambda: not review_keys(redis))
    assert (await ask(app, table)).status_code == 202


async def test_a_claim_lasts_as_long_as_its_node(server, finish, stall, redis, clock):
    app, table = await finish(server)
    taken_over = stall(server)
    async with node_in_process(redis.url, clock) as first:
        stall(first)
        await ask(App(first, app.token), table)
        [key] = review_keys(redis)
        redis.call("PEXPIRE", key, 60_000)
        await eventually(lambda: redis.call("PTTL", key) <= 10_000)
        assert (await ask(app, table)).status_code == 202
        assert not taken_over
    assert 0 < redis.call("PTTL", key) <= 10_000
    redis.call("DEL", key)  # As that time passing would.
    await ask(app, table)
    await eventually(lambda: taken_over)


async def test_without_numba_there_is_no_coach(start_node, finish, connect, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "numba", None)
        node = await start_node()
    assert "coach" not in (await connect(node)).welcome["features"]
    assert refusal(await ask(*await finish(node))) == (404, "not_found")


async def test_a_numba_that_does_not_load_ends_the_coach(
    server, finish, connect, monkeypatch, tmp_path
):
    (tmp_path / "numba.py").write_text("raise OSError('libllvmlite.so is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    app, table = await finish(server)

    with capture_logs() as logs:
        assert refusal(await answer(app, table)) == (404, "not_found")

    assert "coach" not in (await connect(server)).welcome["features"]
    [stopped] = (line for line in logs if line["event"] == "coach_stopped")
    assert stopped["cause"] == "OSError: libllvmlite.so is missing"
