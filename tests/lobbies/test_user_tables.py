"""`GET /v1/tables?user=`."""

from blackbeard_server.lobbies.registry import Registry
from tests.lobbies.desk import BOT, PAIR, refusal, sit, user
from tests.players.app import play_solo


async def listed(desk, **query):
    tables, after = [], ""
    while after is not None:
        page = await desk.ok("GET", "/v1/tables", params=query | {"after": after, "limit": 2})
        tables, after = tables + [table["table"] for table in page["tables"]], page["next"]
    return tables


async def test_a_users_tables_come_by_status_and_by_page(server, desk, connect, clock):
    made = []
    for seats in (PAIR, PAIR, PAIR, [user("Mary"), BOT, BOT]):
        made.append(await desk.open(seats, options={"turn_seconds": 0}))
        clock.advance(seconds=1)
    ended, playing, waiting, marys = [each["table"] for each in made]
    await desk.cancel(ended)
    anne, _ = [await sit(connect, server, made[1], seat) for seat in (0, 1)]
    await anne.ok("leave_table", table=playing)

    assert await listed(desk, user="user-anne") == [ended, playing, waiting]
    assert await listed(desk, user="user-mary") == [ended, playing, waiting, marys]
    for status, table in {"ended": ended, "playing": playing, "waiting": waiting}.items():
        assert await listed(desk, user="user-anne", status=status) == [table]
    assert await listed(desk, user="nobody") == []
    public = await server.get("/v1/tables?user=user-anne")
    assert refusal(public) == (401, "invalid_token", "Authorization")


async def test_a_users_own_tables_count_once_the_lobby_hears_of_all(server, desk, connect):
    anne = await connect(server, token=(await desk.token("Anne"))["token"])
    own = await play_solo(anne)
    await anne.ok("create_table", seats=3)
    assert await listed(desk, user="user-anne") == []

    await Registry(server.parts.context.database).set_all_tables("tavern", True)

    assert await listed(desk, user="user-anne") == [own]
    record = await desk.ok("GET", f"/v1/tables/{own}/record")
    assert [seat["player"]["external_id"] for seat in record["seats"]] == ["user-anne", None, None]
