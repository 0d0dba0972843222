import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from blackbeard_client import Client, errors
from tests.clients.python.players import QUICK, against_bots, first_legal
from tests.harness.redis import free_port

EXAMPLES = Path(__file__).parents[3] / "clients/python/examples"


async def test_the_example_plays_a_whole_game(server):
    example = await asyncio.create_subprocess_exec(
        sys.executable, EXAMPLES / "play_bots.py", server.http, stdout=subprocess.PIPE
    )
    output, _ = await example.communicate()

    assert example.returncode == 0
    totals = output.decode().split("[")[1].split("]")[0]
    assert sum(map(int, totals.split(","))) == 150


def test_importing_the_library_loads_neither_textual_nor_the_server():
    script = "import sys, blackbeard_client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert "blackbeard_client" in loaded
    assert not {"textual", "blackbeard_server"} & set(loaded)


async def test_an_address_where_nothing_listens_is_named_in_the_error():
    url = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(errors.ConnectionFailed, match=url):
        async with Client(url):
            pass


async def test_people_play_a_game_and_a_rematch_and_read_the_record(open_client):
    anne, mary = await open_client(name="Anne"), await open_client(name="Mary")
    hosted = await anne.create_table(6, **QUICK)
    joined = await mary.join_table(hosted.id.lower(), seat=3)
    await hosted.start("easy")

    async def thoughtful(view, you):
        await asyncio.sleep(0)
        return you.legal[-1]

    results = await asyncio.gather(hosted.play_with(first_legal), joined.play_with(thoughtful))
    record = await anne.record(hosted.id)

    assert results == [record.result] * 2
    assert record.totals == hosted.view.totals
    assert "" != record.entropy[0] != record.entropy[3] != ""
    assert anne.unfinished_tables == []
    successor = await joined.rematch()
    assert (await hosted.rematch()).id == successor.id == hosted.view.rematch
    assert anne.unfinished_tables == [successor.id]


async def test_quick_match_seats_players_together(open_client):
    tables = [await (await open_client()).quick_match(3) for _ in range(3)]

    await tables[0].until(lambda view: view.status == "playing")
    assert {table.id for table in tables} == {tables[0].id}


async def test_the_public_list_is_read_past_its_first_page(start_node):
    node = await start_node(tables_per_player=200, watches_per_connection=200, request_burst=500)
    async with Client(node.http) as client:
        await client.create_table()
        tables = await asyncio.gather(*(client.create_table(public=True) for _ in range(105)))

        assert (await node.get("/v1/tables?status=waiting")).json()["next"] is not None
        listed = [snapshot.table async for snapshot in client.public_tables()]
        assert sorted(listed) == sorted(table.id for table in tables)


async def test_each_refusal_has_its_own_error(open_client):
    anne, mary, jack = [await open_client() for _ in range(3)]
    hosted = await anne.create_table(4, **QUICK)
    joined, watched = await mary.join_table(hosted.id), await jack.watch(hosted.id)

    for kind, request in [
        (errors.TableNotFound, anne.join_table("NOWHERE")),
        (errors.TableNotFound, anne.snapshot("no where?")),
        (errors.WrongStatus, anne.record(hosted.id)),
        (errors.WrongStatus, hosted.play("B1")),
        (errors.SeatTaken, jack.join_table(hosted.id, seat=0)),
        (errors.NotHost, joined.start()),
        (errors.NotSeated, watched.play_with(first_legal)),
        (errors.InvalidRequest, anne.join_table("X" * 20_000)),
        (errors.InvalidToken, open_client(token="forged")),
        (errors.InvalidRequest, open_client(name="x" * 33)),
        (errors.InvalidRequest, open_client(name="x" * 20_000)),
    ]:
        with pytest.raises(kind):
            await request
    with pytest.raises(errors.InvalidRequest) as refusal:
        await anne.create_table(round=1)
    assert refusal.value.field == "options.round"


async def test_a_token_brings_back_the_player_and_their_tables(server):
    async with Client(server.url, name="Anne") as before:
        kept, left = await against_bots(before), await against_bots(before)
        await left.leave()
        assert before.unfinished_tables == [kept.id]

    async with Client(server.url, token=before.token) as after:
        assert (after.player, after.unfinished_tables) == (before.player, [kept.id])
        assert (await after.join_table(kept.id)).you == kept.you


async def test_the_players_routes_need_a_token_but_no_socket(server):
    async with Client(server.http) as before:
        assert "players" in before.welcome.features

    assert (await Client(server.http, token=before.token).me.profile()).player == before.player
    with pytest.raises(errors.Closed):
        await Client(server.http).me.profile()


async def test_closing_the_client_ends_all_that_waits_on_it(server):
    async with Client(server.http) as client:
        table = await client.create_table()
        game = asyncio.create_task(table.play_with(first_legal))
        updates = table.updates()
        await anext(updates)

    assert [update async for update in updates] == []
    await client.wait_closed()
    for waiting in (game, table.start()):
        with pytest.raises(errors.Closed):
            await waiting


async def test_ended_tables_make_room_when_the_watches_run_out(start_node):
    node = await start_node(watches_per_connection=1)
    async with Client(node.http) as client:
        await (await against_bots(client)).play_with(first_legal)
        await client.create_table()

        with pytest.raises(errors.Refused) as refusal:
            await client.create_table()
        assert refusal.value.code == "too_many_watches"
