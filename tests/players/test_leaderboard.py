import asyncio
from itertools import islice
from random import Random

from blackbeard_server.players.tokens import new_guest
from blackbeard_server.store.players.indexes import PlayerIndexes
from blackbeard_server.store.redis import keys
from blackbeard_server.table.rating import PROVISIONAL_GAMES
from tests.players.app import App, everything_in
from tests.players.games import SOLO_GAME, copy_for, earn


async def board(node, token=None, **query):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return (await node.get("/v1/leaderboard", params=query, headers=headers)).json()


async def names(node, token=None):
    return [line["player"]["name"] for line in (await board(node, token))["players"]]


async def test_pages_go_best_first_and_equal_ratings_share_a_rank(server):
    ratings = Random(1).choices([-20, 950, 1500, 1510, 2200], k=40)
    await asyncio.gather(*(earn(server, new_guest(str(rating)), rating) for rating in ratings))
    await earn(server, new_guest("Provisional"), 3000, games=PROVISIONAL_GAMES - 1)

    lines, page = [], {"next": ""}
    while page["next"] is not None:
        page = await board(server, after=page["next"], limit=7)
        lines += page["players"]

    assert [(line["rank"], line["rating"]["value"], line["player"]["name"]) for line in lines] == [
        (1 + sum(other > rating for other in ratings), rating, str(rating))
        for rating in sorted(ratings, reverse=True)
    ]
    assert len({line["player"]["id"] for line in lines}) == 40
    assert (await board(server, after="1"))["field"] == "after"


async def test_a_page_is_whole_even_if_one_partition_holds_all_of_it(server):
    guests = (new_guest("Anne") for _ in range(10_000))
    crowd = list(islice((guest for guest in guests if keys.partition_of(guest.id) == 7), 12))
    await asyncio.gather(*(earn(server, guest, 1600 + n) for n, guest in enumerate(crowd)))
    await earn(server, new_guest("Mary"), 1400)

    assert await names(server) == ["Anne"] * 12 + ["Mary"]


async def test_each_lobbys_users_have_a_board_of_their_own(server, desk):
    other = await desk.add(server, "inn")
    tokens = [(await each.token(name))["token"] for each, name in ((desk, "Anne"), (other, "Mary"))]
    for player in *map(server.parts.players.tokens.read, tokens), new_guest("Jack"):
        await earn(server, player, 1600)

    assert (
        await names(server)
        == await names(server, server.parts.players.tokens.issue(player))
        == ["Jack"]
    )
    assert await names(server, desk.key) == await names(server, tokens[0]) == ["Anne"]
    assert await names(server, other.key) == ["Mary"]


async def test_the_banned_the_erased_and_the_expired_leave_it(server, redis):
    banned, erased, expired, _ = [
        await earn(server, new_guest(name), 1900 - place)
        for place, name in enumerate(("Banned", "Erased", "Expired", "Anne"))
    ]
    await server.parts.players.accounts.ban(banned.id, None, void_tokens=False)
    await server.parts.players.results.count(
        copy_for(SOLO_GAME, [banned], "LATE", server.clock.now())
    )
    await App(server, server.parts.players.tokens.issue(erased)).ok("DELETE", "/me")
    redis.call("DEL", keys.key(keys.partition_of(expired.id), f"profile:{expired.id}"))

    [line] = (await board(server))["players"]
    assert (line["rank"], line["player"]["name"]) == (1, "Anne")
    await server.parts.players.accounts.unban(banned.id)
    assert await names(server) == ["Banned", "Anne"]


async def test_what_an_expired_profile_left_behind_is_found_and_no_more(server, redis, monkeypatch):
    gone, kept = [await earn(server, new_guest(name), 1600) for name in ("Gone", "Kept")]
    for player in gone, kept:
        await App(server, server.parts.players.tokens.issue(player)).ok("POST", "/me/recovery")
    own = (keys.key(keys.partition_of(gone.id), f"{n}:{gone.id}") for n in ("profile", "history"))
    redis.call("DEL", *own)

    for player in gone, kept:
        partition = keys.partition_of(player.id)
        monkeypatch.setattr("random.randrange", lambda _, partition=partition: partition)
        await server.parts.players.leaderboards.tidy()
        await PlayerIndexes(server.parts.context.database).tidy()

    assert [everything_in(redis).count(player.id) for player in (gone, kept)] == [0, 5]
