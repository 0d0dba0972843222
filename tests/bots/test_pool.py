import asyncio
import os
import socket
import subprocess
import sys
from time import monotonic

import psutil
import pytest
from prometheus_client import REGISTRY

from blackbeard_server.bots import pool as crew_module
from blackbeard_server.bots.levels import LEVELS
from blackbeard_server.bots.pool import THINKING_SECONDS, Crew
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
def crew():
    crew = Crew(workers=1)
    yield crew
    crew.close()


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


async def test_easy_and_normal_start_no_process(crew, workers, choice):
    view, you, _ = choice
    for level in ("easy", "normal"):
        assert await crew.choose(level, view, you, 5) == LEVELS[level](view, you, 5)
    assert workers() == []


async def test_an_unknown_level_and_a_crew_with_no_workers_play_as_normal(crew, choice):
    view, you, _ = choice
    card = LEVELS["normal"](view, you, 1)
    assert await crew.choose("admiral", view, you, 1) == card
    assert await Crew(workers=0).choose("hard", view, you, 1) == card


async def test_repeatable_searches_queue_for_one_worker_and_agree(crew, workers, choice):
    view, you, card = choice
    cards = await asyncio.gather(*(crew.choose("hard", view, you, 1, True) for _ in range(3)))
    assert cards == [card] * 3
    assert len(workers()) == 1


async def test_hard_searches_when_the_pool_is_free_and_plays_as_normal_when_it_is_busy(
    crew, choice, monkeypatch
):
    view, you, card = choice
    monkeypatch.setattr(crew_module, "_SEARCH_SECONDS", 120)
    wait_for = asyncio.wait_for
    monkeypatch.setattr(asyncio, "wait_for", lambda search, _: wait_for(search, 120))
    done, missed = searches("done"), searches("missed")
    cards = await asyncio.gather(*(crew.choose("hard", view, you, 1) for _ in range(3)))
    assert cards == [card, *[LEVELS["normal"](view, you, 1)] * 2]
    assert (searches("done"), searches("missed")) == (done + 1, missed + 2)


async def test_a_worker_that_gets_no_cpu_does_not_hold_up_the_card(crew, workers, choice):
    view, you, _ = choice
    await crew.choose("hard", view, you, 1, repeatable=True)
    workers()[0].suspend()
    assert await crew.choose("hard", view, you, 1) == LEVELS["normal"](view, you, 1)


@pytest.mark.parametrize("repeatable", [False, True])
async def test_hard_takes_its_time_over_a_forced_card(crew, repeatable):
    view, you = seen(list(random_round())[-1])
    start = monotonic()
    assert [await crew.choose("hard", view, you, 1, repeatable)] == you.hand
    assert monotonic() - start >= THINKING_SECONDS * 0.99


async def test_a_worker_killed_in_mid_search_is_replaced(crew, workers, choice):
    view, you, card = choice
    await crew.choose("hard", view, you, 1, repeatable=True)
    [worker] = workers()
    worker.suspend()
    search = asyncio.create_task(crew.choose("hard", view, you, 1, repeatable=True))
    await until(lambda: crew._pool.is_busy)
    worker.kill()
    assert await search == card
    assert len(workers()) == 1


async def test_a_worker_that_cannot_start_costs_only_strength(crew, choice, monkeypatch, tmp_path):
    view, you, card = choice
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(tmp_path / "missing"))
        assert await crew.choose("hard", view, you, 1, True) == LEVELS["normal"](view, you, 1)
    assert await crew.choose("hard", view, you, 1, True) == card


async def test_a_worker_has_low_priority_and_none_of_our_sockets_or_files(
    crew, workers, choice, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as listener, (tmp_path / "lock").open("w") as lock:
        for held in (listener, lock):
            os.set_inheritable(held.fileno(), True)
        await crew.choose("hard", *choice[:2], 1, repeatable=True)
    [worker] = workers()
    assert worker.nice() == 19
    assert worker.num_fds() == 3


async def test_closing_ends_the_workers_and_answers_those_who_wait(crew, workers, choice):
    view, you, _ = choice
    await crew.choose("hard", view, you, 1, repeatable=True)
    workers()[0].suspend()
    waiting = asyncio.gather(*(crew.choose("hard", view, you, 1, True) for _ in range(3)))
    await until(lambda: crew._pool.is_busy)
    crew.close()
    assert await waiting == [LEVELS["normal"](view, you, 1)] * 3
    assert workers() == []


async def test_workers_die_with_a_server_that_is_killed(pytestconfig):
    script = """
import asyncio
from blackbeard_server.bots.pool import Crew
from tests.bots.positions import new_table, seen
crew = Crew(workers=1)
print(asyncio.run(crew.choose("hard", *seen(new_table()), 1, repeatable=True)), flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=pytestconfig.rootpath, **pipes) as up:
        up.stdout.readline()
        [worker] = psutil.Process(up.pid).children()
        up.kill()
    await until(lambda: has_ended(worker))
