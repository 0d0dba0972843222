"""The pages of games, a lobby's view of a user, and the operator's search."""

from tests.archive.club import DAY, Club, expire, operator
from tests.lobbies.desk import refusal

HOUR = 3600


async def test_following_next_gives_each_game_once_however_late(club):
    now = club.node.clock.now()
    span = {"since": now - 10 * HOUR * 1000, "until": now - 2 * HOUR * 1000}
    inside = [(await club.game("Anne", ago=hours * HOUR)).id for hours in (3, 9, 5)]
    for hours in 11, 1:
        await club.game("Anne", ago=hours * HOUR)

    async def follow(after):
        found = []
        while True:
            page = await club.ok("GET", "/v1/games", params=span | {"after": after, "limit": 2})
            found, after = found + [game["table"] for game in page["games"]], page["next"]
            if not page["games"]:
                return found, after

    found, after = await follow("")
    late = await club.game("Anne", ago=9 * HOUR)

    assert found == inside
    assert (await follow(after))[0] == [late.id]
    assert await club.games(since=late.since, until=late.since + 1) == [late.id]
    assert await club.games(since=late.since, until=late.since) == []


async def test_a_lobby_gets_its_own_games_and_with_all_tables_its_users(club):
    other, admin = await Club.found(club.node, "inn"), operator(club.node)
    own, casual = await club.game("Anne", "Mary"), await club.game("Anne", own=False)
    last, foreign = await club.game("Mary"), await other.game("Anne")

    assert await club.games() == [own.id, last.id]
    assert await club.games(user="user-anne") == [own.id]
    await club.hear_all_tables()
    assert await club.games() == [own.id, casual.id, last.id]
    assert await club.games(user="user-anne") == [own.id, casual.id]
    assert await club.games(user="nobody") == []
    assert await other.games() == [foreign.id]

    async def all_games(**query):
        return [
            g["table"] for g in (await admin.ok("GET", "/v1/admin/games", params=query))["games"]
        ]

    assert await all_games() == [own.id, casual.id, last.id, foreign.id]
    assert await all_games(player=(await club.member("Mary")).id) == [own.id, last.id]
    assert refusal(await club.request("GET", "/v1/admin/games"))[0] == 401
    assert refusal(await club.node.get("/v1/games"))[0] == 401


async def test_a_bad_query_is_refused_by_its_field(club):
    for path, field in (
        ("/v1/games?since=1800000000", "since"),
        ("/v1/games?until=yesterday", "until"),
        ("/v1/games?after=x", "after"),
        (f"/v1/games?after={'9' * 18}", "after"),
        ("/v1/users", "id"),
        ("/v1/seasons/2027-13", "season"),
        ("/v1/seasons/current?after=1", "after"),
    ):
        assert refusal(await club.request("GET", path)) == (400, "invalid_request", field)
    assert await club.games(since=0, user="\0") == []


async def test_a_user_is_shown_with_whom_they_sat_in_90_days(start_archiving):
    club = await Club.found(await start_archiving(retention_seconds=100 * DAY))
    await club.game("Anne", "Bart", ago=91 * DAY)
    for others in ("Mary", "Jack"), ("Mary",):
        await club.game("Anne", *others)

    anne = await club.user("Anne")

    companions = [(each["player"]["external_id"], each["games"]) for each in anne["companions"]]
    assert companions == [("user-mary", 2), ("user-jack", 1)]
    assert (anne["stats"]["games"], anne["rating"]["games"], anne["rank"]) == (3, 3, None)
    assert (anne["banned"], anne["until"]) == (False, None)
    shown = await operator(club.node).ok("GET", f"/v1/admin/players/{anne['player']['id']}")
    assert shown["companions"] == anne["companions"]
    assert refusal(await club.request("GET", "/v1/users?id=41")) == (404, "not_found", "id")


async def test_the_operator_finds_players_and_tables_as_people_write_them(club):
    table = await club.game("Ánne Bonny", "Anna", "Søren")
    await club.game("100%")
    anne = (await club.member("Ánne Bonny")).id

    async def find(q, **query):
        found = await operator(club.node).ok("GET", "/v1/admin/search", params={"q": q} | query)
        return [p["name"] for p in found["players"]] + [t["table"] for t in found["tables"]]

    for q in (
        "anne bonny",
        " ANNE\u00a0 B",
        "A\u0301nne",
        anne,
        f"id {anne.upper()}.",
        "user-ánne bonny",
    ):
        assert await find(q) == ["Ánne Bonny"]
    assert await find("ann") == ["Anna", "Ánne Bonny"]
    assert await find("ann", limit=1) == ["Anna"]
    assert await find("sore") == ["Søren"]
    assert await find("100%") == ["100%"]
    for q in "%", "_", "\0", "bonny", "\u0301":
        assert await find(q) == []
    await expire(club.node, table.id)
    for q in (
        f"Table {table.id}",
        f"{table.id[:5]}-{table.id[5:]}".lower(),
        f"see https://cards.example/t/{table.id}, please",
        f"https://mail.example/?u=https%3A%2F%2Fcards.example%2F%23replay%3D{table.id}",
    ):
        assert await find(q) == [table.id]


async def test_a_name_is_found_before_any_game_and_as_it_changes(club, connect):
    async def find(q):
        await club.node.parts.past.naming.pass_on()
        found = await operator(club.node).ok("GET", "/v1/admin/search", params={"q": q})
        return [player["name"] for player in found["players"]]

    guest = await connect(club.node, name="Calico Jack")
    assert await find("calico") == []  # Nothing is stored of one who only says hello.
    await guest.ok("create_table", seats=3)
    await club.member("Caleb")
    assert await find("cal") == ["Caleb", "Calico Jack"]

    await connect(club.node, token=guest.token, name="Rackham")
    await club.erase("Caleb")
    assert (await find("cal"), await find("rack")) == ([], ["Rackham"])
