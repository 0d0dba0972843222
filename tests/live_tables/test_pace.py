"""Tables where no person is playing. The clock stands still, so a share is a number of cards."""

import pytest

from blackbeard_server.live_tables import pace
from blackbeard_server.store.redis import keys
from blackbeard_server.support.clock import Clock
from tests.harness.server import eventually
from tests.harness.wire import FAST
from tests.players.app import App

HOME = {"X-Forwarded-For": "192.0.2.1"}
BOTS = {"seats": 3, "bots": ["easy", "easy"], "options": FAST}
CARDS = 20
"""What a player's burst is cut to here. An address's is twice that."""


@pytest.fixture
async def server(start_node, monkeypatch):
    monkeypatch.setattr(pace, "PLAYER_MS_A_SECOND", 1)
    monkeypatch.setattr(pace, "ADDRESS_MS_A_SECOND", 2)
    monkeypatch.setattr(pace, "_BURST_SECONDS", CARDS)
    monkeypatch.setattr(pace, "_CARD_MS", 1)
    monkeypatch.setattr(pace, "_WATCHER_MS", 0)
    node = await start_node(trusted_proxies="127.0.0.1", sandbox=True)
    now = Clock().now()
    monkeypatch.setattr(Clock, "now", lambda _: now)
    return node


async def watch_bots(wire, **fields):
    """Gives the table. All its cards from here on are played with no person playing."""
    await wire.my_turn(table := await wire.ok("create_table", **BOTS | fields))
    await wire.ok("autopilot", table=table, on=True)
    return table


async def cards_until_slowed(server, redis, wire, table):
    def is_put_off():
        wake = redis.call("ZSCORE", keys.key(keys.partition_of(table), "wakes"), table)
        return 400 < wake - server.clock.now() < 10_000

    await eventually(is_put_off)
    await wire.request("ping")
    players = [event["by"] for event in wire.events(table, "card_played")]
    return len(players[players.index("autopilot") :]) if "autopilot" in players else 0


@pytest.mark.parametrize("kind", [{}, {"seed": "ab" * 32}], ids=["hosted", "lesson"])
async def test_a_players_tables_share_one_budget(server, redis, connect, clock, kind):
    anne, mary = await connect(server), await connect(server)

    first = await watch_bots(anne, **kind)
    assert await cards_until_slowed(server, redis, anne, first) == CARDS
    assert await cards_until_slowed(server, redis, anne, await watch_bots(anne, **kind)) == 0

    assert await cards_until_slowed(server, redis, mary, await watch_bots(mary, **kind)) == CARDS
    clock.advance(seconds=100)
    await anne.until(lambda: len(anne.events(first, "card_played")) > CARDS + 5)


async def test_a_solo_tournaments_table_is_slowed_too(server, redis, connect):
    anne = await connect(server)
    app, asked = App(server, anne.token), {"format": "solo", "seats": 3, "options": FAST}
    made = await app.ok("POST", "/tournaments", json=asked)
    table = (await app.ok("PUT", f"/tournaments/{made['tournament']}/entry"))["you"]["table"]
    await anne.my_turn(await anne.ok("join_table", table=table))

    await anne.ok("autopilot", table=table, on=True)

    assert await cards_until_slowed(server, redis, anne, table) == CARDS


async def test_an_addresss_players_share_another(server, redis, connect):
    played = []
    for _ in range(3):
        wire = await connect(server, headers=HOME)
        played.append(await cards_until_slowed(server, redis, wire, await watch_bots(wire)))

    assert played == [CARDS, CARDS - 1, 0], "each has paid for the card that it waits for"


async def test_a_person_who_plays_is_never_slowed(server, redis, connect):
    anne = await connect(server)
    await cards_until_slowed(server, redis, anne, table := await watch_bots(anne))

    await anne.ok("autopilot", table=table, on=False)

    assert (await anne.play_out(table))["result"]["reason"] == "finished"


async def test_searches_slow_a_table_only_when_all_its_people_have_had_their_share(
    server, connect, monkeypatch
):
    anne, mary = await connect(server), await connect(server)
    live, budget = server.parts.live.tables, pace.Pace(server.clock, 1)
    options = FAST | {"turn_seconds": 0}
    alone = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=options)
    shared = await anne.ok("create_table", seats=3, bots=["easy"], options=options)
    await mary.ok("join_table", table=shared)

    async def must_wait(table, searches):
        return budget.book(live[table], await live.read(table), searches) is not None

    assert await must_wait(alone, searches=True), "a search costs more than the burst here"
    assert not await must_wait(alone, searches=False)
    monkeypatch.setattr(pace, "_SEARCH_MS_A_CARD", 0.01)
    assert not await must_wait(shared, searches=True)


async def test_a_search_is_priced_by_the_cards_that_it_must_play_out(server, connect):
    anne, live = await connect(server), server.parts.live.tables
    await anne.my_turn(table := await anne.ok("create_table", **BOTS))

    async def wait_ms():
        booked = pace.Pace(server.clock, 1).book(live[table], await live.read(table), searches=True)
        return booked - server.clock.now(), sum(anne.view(table)["cards_left"])

    early, many = await wait_ms()
    await anne.ok("play", **await anne.my_turn(table))
    await anne.my_turn(table)
    late, few = await wait_ms()

    assert early - late == (many - few) * 1000 > 0


def test_the_longest_game_of_bots_that_do_not_search_is_not_slowed():
    cards = 12 * 60
    burst = pace.PLAYER_MS_A_SECOND * pace._BURST_SECONDS
    assert cards * (pace._CARD_MS + pace._WATCHER_MS) < burst
