import pytest

from tests.harness.server import eventually
from tests.harness.wire import FAST
from tests.lobbies.desk import SOLO, Desk, sit
from tests.players.app import App

BARRED = FAST | {"spectators": False, "turn_seconds": 0}
ADMIN_TOKEN = "a-long-enough-token-for-the-operator"
OPERATOR = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
REFUSED = ("forbidden", "no_spectators")


def cause(error):
    return error["code"], error["reason"]


async def open_solo(wire, **options):
    return await wire.ok("create_table", seats=3, bots=["easy", "easy"], options=BARRED | options)


async def test_a_barred_game_is_hidden_from_strangers_until_it_ends(start_node, connect):
    server = await start_node(admin_token=ADMIN_TOKEN)
    anne, ned, other = await connect(server), await connect(server), await Desk.add(server)
    path = f"/v1/tables/{(table := await open_solo(anne, public=True))}"

    assert cause(await ned.request("watch", table=table)) == REFUSED
    for response in await server.get(path), await other.request("GET", path):
        assert (response.status_code, cause(response.json())) == (403, REFUSED)
    for query in "", "?status=playing":
        assert (await server.get(f"/v1/tables{query}")).json()["tables"] == []
    assert (await server.get(path, headers=OPERATOR)).json()["view"]["status"] == "playing"
    await (await connect(server, token=anne.token)).ok("watch", table=table)
    assert not ned.updates(table)

    await anne.play_out(table)
    await ned.ok("watch", table=table)
    record = (await server.get(f"{path}/record")).json()
    assert record["options"]["spectators"] is False
    assert (await server.get(f"{path}/record", headers=OPERATOR)).json() == record


@pytest.mark.parametrize("nodes", [1, 2])
async def test_whoever_watched_it_wait_is_sent_away_as_it_starts(start_node, connect, nodes):
    servers = [await start_node() for _ in range(nodes)]
    anne, ned, jack = [await connect(servers[n]) for n in (0, -1, -1)]
    table = await anne.ok("create_table", seats=3, options=BARRED)
    await ned.ok("watch", table=table)
    await jack.ok("join_table", table=table)
    await anne.ok("remove_player", table=table, player=jack.id)
    await anne.ok("start", table=table, level="easy")
    await anne.play_out(table)

    for wire in ned, jack:
        error = await wire.until(lambda wire=wire: wire.frames[-1].get("code") and wire.frames[-1])
        assert (error["table"], error["re"], cause(error)) == (table, None, REFUSED)
        assert wire.view(table)["status"] == "waiting"
    await eventually(lambda: servers[-1].parts.live.tables.watched == (nodes == 1))


async def test_a_strangers_request_that_changes_the_table_does_not_show_it(server, connect):
    anne, ned = await connect(server), await connect(server)
    table = await open_solo(anne)
    await anne.my_turn(table)
    # As just after her link drops: the next change on this node finds that she has gone.
    audience = server.parts.live.tables[table].cache.audience
    audience.remove(next(iter(audience.watchers)))

    await ned.ok("unwatch", table=table)

    assert not (await server.parts.live.tables.read(table)).seats[0].connected
    for request, fields in {
        "leave_table": {},
        "join_table": {},
        "hint": {},
        "autopilot": {"on": True},
        "emote": {"emote": "arr"},
    }.items():
        await ned.request(request, table=table, **fields)
    assert not ned.updates(table)


async def test_its_own_lobby_sees_it(server, connect):
    desk = await Desk.add(server)
    made = await desk.open(SOLO, options=BARRED)
    await sit(connect, server, made, 0)
    path = f"/v1/tables/{made['table']}"

    assert (await desk.ok("GET", path))["view"]["status"] == "playing"
    assert len((await desk.ok("GET", "/v1/tables?user=user-anne"))["tables"]) == 1
    assert cause((await server.get(path)).json()) == REFUSED


async def test_the_timeline_tells_of_the_first_spectator_only(server, connect):
    anne, ned, jack = [await connect(server) for _ in range(3)]
    table = await open_solo(anne, spectators=True)

    async def watched():
        items = (await server.parts.live.tables.timeline(table)).items
        return [item.seat for item in items if item.type == "watched"]

    await anne.ok("watch", table=table)
    assert await watched() == []
    for wire in ned, jack, ned:
        await wire.ok("watch", table=table)
    assert await watched() == [None]


async def test_a_seat_reads_the_record_with_its_own_token_once_the_game_has_ended(server, connect):
    anne, ned = await connect(server), await connect(server)
    table = await open_solo(anne)
    app, path = App(server, anne.token), f"/me/tables/{table.lower()}/record"

    assert await app.refused("GET", path) == (409, "wrong_status")
    await anne.play_out(table)
    assert await app.get(path) == (await server.get(f"/v1/tables/{table}/record")).json()
    assert await App(server, ned.token).refused("GET", path) == (403, "forbidden")
    assert (await server.get(f"/v1{path}")).status_code == 401
