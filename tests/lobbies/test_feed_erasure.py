"""Erasing a player from the stream itself. `test_users.py` has the route."""

import asyncio
import json

import pytest

from blackbeard_protocol.lobby import LobbyPlayer
from blackbeard_protocol.notices import TurnWaiting
from blackbeard_server.store.lobbies import feed as feed_module
from blackbeard_server.store.lobbies.feed import Feed
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Unavailable
from tests.players.app import everything_in

LOBBY = "0123456789abcdef"
STREAM = keys.key(keys.partition_of(LOBBY), f"feed:{LOBBY}")
GONE = "Deleted player"
ANNE = LobbyPlayer(id="u_a", name='An"ne \\ ☠', external_id='x"},\\"%1')
MARY = LobbyPlayer(id="u_m", name='"id":"u_a","name":', external_id="mary")
GUEST = LobbyPlayer(id="g_1", name="Jack", external_id=None)
METADATA = {"big": 2**63, "empty": [], "path": "a/b", "id": "u_a"}


def notice(number, player):
    common = {"id": f"n_{number}", "table": "T", "metadata": METADATA}
    return TurnWaiting(**common, seat=0, player=player, turn=number, deadline=None)


def expected(numbered, *erased):
    gone = {p.id: LobbyPlayer(id=p.id, name=GONE, external_id=None) for p in erased}
    return [notice(n, gone.get(player.id, player)).model_dump() for n, player in numbered]


@pytest.fixture
def feed(server, monkeypatch):
    monkeypatch.setattr(feed_module, "_ERASED_AT_ONCE", 4)
    return Feed(server.parts.context.database, LOBBY)


async def append(feed, clock, numbered):
    ranked = [(n, notice(n, player).model_dump_json()) for n, player in numbered]
    await feed.append(clock.now(), "T", ranked, to_webhook=True)


async def notices(feed, clock, after=""):
    return [json.loads(entry.notice) for entry in (await feed.read(clock.now(), after, 999))[0]]


async def test_only_that_player_changes_and_cursors_and_the_backlog_stay(feed, clock, redis):
    numbered = list(enumerate([MARY] * 9 + [ANNE, GUEST] * 5))
    await append(feed, clock, numbered)
    _, cursor = await feed.read(clock.now(), "", 10)
    names = sorted(redis.call("KEYS", "*feed*"))

    for _ in range(2):
        await feed.erase(clock.now(), ANNE.id)

    assert await notices(feed, clock) == expected(numbered, ANNE)
    assert await notices(feed, clock, cursor) == expected(numbered[10:], ANNE)
    assert sorted(redis.call("KEYS", "*feed*")) == names
    unsent = await feed.claim(clock.now(), clock.now() + 1000, 99, "http://lobby.test", new=True)
    assert [json.loads(entry.notice) for entry in unsent] == expected(numbered, ANNE)


async def test_erasures_and_appends_at_once_lose_nothing(feed, clock):
    numbered = list(enumerate([ANNE, MARY, GUEST] * 20))
    await append(feed, clock, numbered)
    later = [(n, MARY) for n in range(60, 100)]

    async def keep_appending():
        for one in later:
            await append(feed, clock, [one])

    erasures = [feed.erase(clock.now(), player.id) for player in (ANNE, GUEST, ANNE)]
    await asyncio.gather(keep_appending(), *erasures)

    assert await notices(feed, clock) == expected(numbered + later, ANNE, GUEST)


@pytest.mark.parametrize("steps", [1, 2, 4])
async def test_an_erasure_that_is_cut_off_leaves_the_feed_whole(feed, clock, monkeypatch, steps):
    numbered = list(enumerate([MARY, ANNE] * 10))
    await append(feed, clock, numbered)
    run, left = feed._run, iter(range(steps))

    async def run_for_a_while(*arguments):
        if next(left, None) is None:
            raise Unavailable
        return await run(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(feed, "_run", run_for_a_while)
        with pytest.raises(Unavailable):
            await feed.erase(clock.now(), ANNE.id)
    assert await notices(feed, clock) == expected(numbered)

    await feed.erase(clock.now(), ANNE.id)
    assert await notices(feed, clock) == expected(numbered, ANNE)


async def test_a_player_is_found_in_any_shape_of_notice_but_not_in_its_metadata(feed, clock):
    anne = {"avatar": 7, "external_id": "outside", "name": "Anne", "id": "u_a"}
    blank = {"avatar": None, "external_id": None, "name": GONE, "id": "u_a"}

    def shapes(player):
        return [
            {"table": None, "player": player, "metadata": anne},
            {"seats": [{"player": None}, {"player": player}], "scores": [[], [2**63]]},
            {"player": {"id": "u_a"}},
        ]

    ranked = [(n, json.dumps(shape, indent=1)) for n, shape in enumerate(shapes(anne))]
    await feed.append(clock.now(), "T", ranked, to_webhook=False)

    await feed.erase(clock.now(), "u_a")

    assert await notices(feed, clock) == shapes(blank)


async def test_a_feed_that_does_not_name_the_player_is_not_read(feed, clock, monkeypatch):
    await append(feed, clock, enumerate([MARY, ANNE] * 20))
    await feed.erase(clock.now(), ANNE.id)
    run, steps = feed._run, []
    monkeypatch.setattr(feed, "_run", lambda *args: steps.append(args) or run(*args))

    for player in GUEST, ANNE:
        await feed.erase(clock.now(), player.id)

    assert len(steps) == 2


async def test_notices_that_an_older_release_appended_are_erased(feed, clock, redis):
    await append(feed, clock, numbered := list(enumerate([MARY] * 3)))
    for number, player in enumerate([MARY] * 9 + [ANNE], 3):
        numbered.append((number, player))
        redis.call("XADD", STREAM, "*", "notice", notice(number, player).model_dump_json())
    await append(feed, clock, [(99, GUEST)])

    await feed.erase(clock.now(), ANNE.id)

    assert await notices(feed, clock) == expected([*numbered, (99, GUEST)], ANNE)


async def test_a_pass_that_an_older_release_began_is_not_trusted(feed, clock, redis):
    await append(feed, clock, enumerate([GUEST, MARY]))
    first, _ = (await feed.read(clock.now(), "", 2))[0]
    redis.call("SADD", f"{STREAM}:erasure:erasing", GUEST.id)
    redis.call("XADD", f"{STREAM}:erasure:copy", first.cursor, "notice", first.notice)
    redis.call("HSET", f"{STREAM}:erasure:progress", "after", first.cursor, "copying", 1)

    await feed.erase(clock.now(), GUEST.id)

    assert await notices(feed, clock) == expected(enumerate([GUEST, MARY]), GUEST)
    assert GUEST.name not in everything_in(redis)
