import asyncio
import os
import socket
import subprocess
import sys
from time import monotonic

import psutil
import pytest
from prometheus_client import REGISTRY

from blackbeard_server.bots import pool as pool_module
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.pool import CASUAL, LESSONS, RATED, THINKING_SECONDS, BotPool, Choice
from tests.bots.positions import random_round, seen


@pytest.fixture(scope="module")
def choice():
    """A `view` and `you` where `hard` sees further than `normal`, and the card that it plays."""
    for table in random_round():
        view, you = seen(table)
        if (card := LEVELS["hard"](view, you, 1)) != LEVELS["normal"](view, you, 1):
            return view, you, card
    raise AssertionError("hard played a whole round as normal does")


@pytest.fixture
def bots():
    bots = BotPool(workers=1)
    yield bots
    bots.close()


@pytest.fixture
def workers():
    """Lists the processes that were started during the test."""
    before = set(psutil.Process().children())
    return lambda: list(set(psutil.Process().children()) - before)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def searches(outcome):
    return REGISTRY.get_sample_value("blackbeard_bot_searches_total", {"outcome": outcome}) or 0


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_easy_and_normal_start_no_process(bots, workers, choice):
    view, you, _ = choice
    for level in ("easy", "normal"):
        assert await bots.choose(level, view, you, 5) == Choice(LEVELS[level](view, you, 5))
    assert workers() == []


async def test_an_unknown_level_and_a_pool_with_no_workers_play_as_normal(bots, choice):
    view, you, _ = choice
    card = LEVELS["normal"](view, you, 1)
    assert await bots.choose("admiral", view, you, 1) == Choice(card)
    assert await BotPool(workers=0).choose("hard", view, you, 1) == (card, False)


async def test_repeatable_searches_queue_for_one_worker_and_agree(bots, workers, choice):
    view, you, card = choice
    cards = await asyncio.gather(*(bots.choose("hard", view, you, 1, LESSONS) for _ in range(3)))
    assert cards == [(card, True)] * 3
    assert len(workers()) == 1


async def test_hard_searches_when_the_pool_is_free_and_plays_as_normal_when_it_is_busy(
    bots, choice, monkeypatch
):
    view, you, card = choice
    monkeypatch.setattr(pool_module, "_SEARCH_SECONDS", 120)
    wait_for = asyncio.wait_for
    monkeypatch.setattr(asyncio, "wait_for", lambda search, _: wait_for(search, 120))
    done, missed = searches("done"), searches("missed")
    cards = await asyncio.gather(*(bots.choose("hard", view, you, 1) for _ in range(6)))
    assert cards == [(card, True)] * 4 + [(LEVELS["normal"](view, you, 1), False)] * 2
    assert (searches("done"), searches("missed")) == (done + 4, missed + 2)


async def test_lessons_come_last_and_leave_room_for_other_tables(bots):
    order, lanes = [], [CASUAL] + [LESSONS] * 10 + [CASUAL, RATED]
    jobs = [bots.queue.run(lane, str, lane.name) for lane in lanes]
    for job in jobs:
        job.add_done_callback(lambda done: order.append(done.result()))
    assert (bots.queue.backlog(RATED), bots.queue.backlog(CASUAL)) == (2, 3)
    await asyncio.gather(*jobs)
    assert order == ["casual", "rated", "casual"] + ["lessons"] * 10


async def test_lessons_take_one_process_at_a_time(workers):
    bots = BotPool(workers=3)
    assert await asyncio.gather(*(bots.queue.run(LESSONS, abs, -1) for _ in range(3))) == [1] * 3
    assert len(workers()) == 1
    bots.close()


async def test_a_worker_that_gets_no_cpu_does_not_hold_up_the_card(bots, workers, choice):
    view, you, _ = choice
    await bots.choose("hard", view, you, 1, LESSONS)
    workers()[0].suspend()
    assert await bots.choose("hard", view, you, 1) == (LEVELS["normal"](view, you, 1), False)


@pytest.mark.parametrize("lane", [CASUAL, LESSONS])
async def test_hard_takes_its_time_over_a_forced_card(bots, lane):
    view, you = seen(list(random_round())[-1])
    start = monotonic()
    assert await bots.choose("hard", view, you, 1, lane) == Choice(*you.hand)
    assert monotonic() - start >= THINKING_SECONDS * 0.99


async def test_a_worker_killed_in_mid_search_is_replaced(bots, workers, choice):
    view, you, card = choice
    await bots.choose("hard", view, you, 1, LESSONS)
    [worker] = workers()
    worker.suspend()
    search = asyncio.create_task(bots.choose("hard", view, you, 1, LESSONS))
    await until(lambda: bots.queue.backlog(LESSONS))
    worker.kill()
    assert await search == (card, True)
    assert len(workers()) == 1


async def test_a_worker_that_cannot_start_costs_only_strength(bots, choice, monkeypatch, tmp_path):
    view, you, card = choice
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(tmp_path / "missing"))
        assert await bots.choose("hard", view, you, 1, LESSONS) == (
            LEVELS["normal"](view, you, 1),
            False,
        )
    assert await bots.choose("hard", view, you, 1, LESSONS) == (card, True)


async def test_a_worker_has_low_priority_and_none_of_our_sockets_or_files(
    bots, workers, choice, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as listener, (tmp_path / "lock").open("w") as lock:
        for held in (listener, lock):
            os.set_inheritable(held.fileno(), True)
        await bots.choose("hard", *choice[:2], 1, LESSONS)
    [worker] = workers()
    assert worker.nice() == 19
    assert worker.num_fds() == 3


async def test_closing_ends_the_workers_and_answers_those_who_wait(bots, workers, choice):
    view, you, _ = choice
    await bots.choose("hard", view, you, 1, LESSONS)
    workers()[0].suspend()
    waiting = asyncio.gather(*(bots.choose("hard", view, you, 1, LESSONS) for _ in range(3)))
    await until(lambda: bots.queue.backlog(LESSONS))
    bots.close()
    assert await waiting == [(LEVELS["normal"](view, you, 1), False)] * 3
    assert workers() == []


async def test_workers_die_with_a_server_that_is_killed(pytestconfig):
    script = """
import asyncio
from blackbeard_server.bots.pool import LESSONS, BotPool
from tests.bots.positions import new_table, seen
bots = BotPool(workers=1)
print(asyncio.run(bots.choose("hard", *seen(new_table()), 1, LESSONS)), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=pytestconfig.rootpath, **pipes) as up:
        up.stdout.readline()
        [worker] = psutil.Process(up.pid).children()
        up.kill()
    await until(lambda: has_ended(worker))
