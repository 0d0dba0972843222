import random
from collections import Counter

from msgspec.structs import replace

from blackbeard_server.archive.seasons import Tally, add_tallies, season_at
from blackbeard_server.past_games.season_scores import season_scores
from blackbeard_server.table.rating import NEWCOMER
from blackbeard_server.table.state import Player
from tests.archive.club import DAY, finished, game_between, put, settle


def test_a_score_counts_people_behind_less_people_ahead():
    table, (first, second, third) = finished(3)
    walked = table.with_seat(first, left=True)

    assert season_scores(table) == {first: 2, second: 0, third: -2}
    assert season_scores(walked) == {first: -2, second: 2, third: 0}
    assert season_scores(replace(walked, end_reason="abandoned")) == {
        first: -2,
        second: 1,
        third: 1,
    }
    assert season_scores(replace(table, end_reason="cancelled")) == {}
    assert season_scores(replace(table, quick=False, host=0)) == {}
    assert sorted(season_scores(finished(2)[0]).values()) == [-1, 1]
    assert season_scores(finished(1)[0]) == {0: 0}


def test_a_month_turns_at_midnight_utc():
    assert [season_at(1801440000000 + step) for step in (-1, 0)] == ["2027-01", "2027-02"]


async def test_each_lobby_and_month_has_its_own_standings(club):
    node = club.node
    month = season_at((await club.game("Anne", "Mary", "Jack")).since)
    node.clock.advance(seconds=32 * DAY)
    await club.game("Mary", "Anne")
    await club.game("Jack", "Anne")
    guest = Player("g_" + "1" * 20, "Guest", skill=NEWCOMER)
    await settle(node, await put(node, game_between([guest], node.clock.now())))

    assert await club.season(month) == [(1, "Anne", 2, 1), (2, "Mary", 0, 1), (3, "Jack", -2, 1)]
    assert sorted(await club.season()) == [(1, "Jack", 1, 1), (1, "Mary", 1, 1), (3, "Anne", -2, 2)]
    public = (await node.get("/v1/seasons/current")).json()
    assert [line["player"]["name"] for line in public["players"]] == ["Guest"]
    own = await (await club.app("Anne")).get("/seasons/current", around="me", limit=1)
    assert [(line["rank"], line["player"]["name"]) for line in own["players"]] == [(3, "Anne")]
    assert "external_id" not in own["players"][0]["player"]
    await club.ok("POST", "/v1/users/ban", json={"id": "user-jack"})
    page = await club.ok("GET", "/v1/seasons/current")
    assert [line["player"]["external_id"] for line in page["players"]] == ["user-mary", "user-anne"]


async def test_pages_and_ranks_agree_with_a_plain_count(server):
    luck, scores, games = random.Random(1), Counter(), Counter()
    seasons, sql = server.parts.past.seasons, server.parts.live.archive.sql
    for _ in range(12):
        tallies = []
        for player in (f"g_{luck.randrange(40)}" for _ in range(30)):
            undo = games[player] and luck.random() < 0.2
            change = (-scores[player], -games[player]) if undo else (luck.randint(-2, 2), 1)
            scores[player], games[player] = scores[player] + change[0], games[player] + change[1]
            tallies.append(Tally(player, "2027-01", "", *change))
        async with sql.writing() as connection:
            await add_tallies(connection, tallies)
    order = sorted((p for p in games if games[p]), key=lambda p: (-scores[p], p))
    lines = [(1 + sum(scores[o] > scores[p] for o in order), p, scores[p], games[p]) for p in order]

    paged, after = [], None
    while page := await seasons.page("2027-01", "", after, 7):
        paged, after = paged + page, (-page[-1].score, page[-1].player)
    assert paged == lines
    for place, player in enumerate(order):
        start = max(0, place - 4)
        assert await seasons.page("2027-01", "", None, 10, player) == lines[start : start + 10]
    assert await seasons.page("2027-01", "", None, 10, "g_absent") == lines[:10]
