import asyncio

import pytest

from blackbeard_server.table.clock import HOUR
from blackbeard_server.tournaments.state import LONGEST_MS
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import Cluster
from tests.lobbies.desk import Desk
from tests.players.app import App
from tests.tournaments.club import (
    Entrant,
    check_standings,
    counted,
    make,
    reaches,
    refusal,
    results,
    standings,
    users,
)

NAMES = "Anne", "Mary", "Jack", "Grace", "Henry", "Ching", "Sam"


async def test_a_club_night_across_two_nodes_of_a_cluster(tmp_path, clock, connect):
    with Cluster(tmp_path, replicas=False) as cluster:
        async with (
            node_in_process(cluster.url, clock, drain_seconds=0.1) as one,
            node_in_process(cluster.url, clock, drain_seconds=0.1) as other,
        ):
            desk = await Desk.add(one)
            lobby, people = App(other, desk.key), []
            for name, node in zip(NAMES, [one, other] * 4, strict=False):
                token = (await desk.token(name))["token"]
                people.append(Entrant(node, await connect(node, token=token)))
            id = await make(lobby, "live", seats=4, games=2, players=users(*NAMES), metadata=[7])
            starts = (
                app.ok("POST", f"/tournaments/{id}/start") for app in (lobby, App(one, desk.key))
            )
            await asyncio.gather(*starts)
            views = await asyncio.gather(*(person.play_live(id, 2) for person in people))
            assert (await reaches(lobby, id, "ended"))["game"] == 2

            lines = await check_standings(lobby, id)
            assert {(line["player"]["external_id"], line["deals"]) for line in lines} == {
                (user["id"], 2) for user in users(*NAMES)
            }
            assert "external_id" not in (await standings(people[0], id))[0]["player"]
            for person, games in zip(people, views, strict=True):
                ids = [[seat["player"]["id"] for seat in view["seats"]] for view in games]
                assert ids[0].index(person.id) != ids[1].index(person.id)

            async def notices():
                items = (await desk.feed())["items"]
                return items[-1]["type"] == "tournament_ended" and items

            *of_tables, last = await eventually(notices)
            assert (last["table"], last["status"]) == (None, "ended")
            assert {(n["tournament"], *n["metadata"]) for n in (*of_tables, last)} == {(id, 7)}
            assert sum(notice["type"] == "table_ended" for notice in of_tables) == 4


async def test_it_starts_on_time_and_then_takes_no_new_entry(arrive, clock):
    anne, mary, jack = [await arrive(name) for name in NAMES[:3]]
    id = await make(anne, "live", starts_at=clock.now() + HOUR)
    assert [await person.enter(id) for person in (anne, mary)] == [None, None]
    gone = await mary.ok("DELETE", f"/tournaments/{id}/entry")
    assert (gone["entrants"], gone["entry"], gone["you"]) == (1, None, None)
    assert (await mary.get("/me/tournaments"))["tournaments"] == []
    assert [line["player"]["name"] for line in await standings(jack, id)] == ["Anne"]

    clock.advance(seconds=3600)
    [listed] = await eventually(anne.tables)  # Nobody has asked for the tournament.
    assert await anne.enter(id) == listed["table"]
    for late in mary, jack:
        assert await refusal(late, "PUT", f"/tournaments/{id}/entry") == (409, "wrong_status")


async def test_bots_play_for_the_absent_and_the_withdrawn_are_not_seated_again(arrive, clock):
    anne, mary, jack = people = [await arrive(name) for name in NAMES[:3]]
    id = await make(anne, "live", games=2, seats=6)
    for person in people:
        await person.enter(id)
    await anne.ok("POST", f"/tournaments/{id}/start")
    await mary.wire.ok("leave_table", table=await mary.seated(id))
    await jack.ok("DELETE", f"/tournaments/{id}/entry")
    await asyncio.gather(anne.play_live(id, 2), _come_back(mary, id))
    await reaches(anne, id, "ended")
    lines = {line["player"]["name"]: line for line in await check_standings(anne, id)}
    assert [lines[name]["deals"] for name in NAMES[:3]] == [2, 2, 1]
    first, second = [(await results(anne, id, deal))[-1] for deal in (1, 2)]
    assert {first["players"][seat] for seat in first["forfeits"]} == {mary.id, jack.id}
    assert (second["forfeits"], jack.id in second["players"]) == ([], False)


async def _come_back(person, id):
    await person.play(await person.seated(id, 2))


@pytest.mark.parametrize("fate", ["ended by the operator", "damaged"])
async def test_a_table_that_cannot_finish_holds_nobody_up(arrive, operator, redis, clock, fate):
    anne = await arrive("Anne")
    id = await make(anne, "live", games=2, options={"turn_seconds": 3600})
    await anne.enter(id)
    table = (await anne.ok("POST", f"/tournaments/{id}/start"))["you"]["table"]
    if fate == "damaged":
        [key] = redis.call("KEYS", f"*}}:table:{table}")
        redis.call("HSET", key, "state", "?", "revision", "?")
        clock.advance(seconds=61)
    else:
        await operator.ok("DELETE", f"/admin/tables/{table}")
    assert await anne.seated(id, game=2) != table


async def test_one_that_nobody_enters_or_starts_is_cancelled(arrive, clock):
    anne = await arrive("Anne")
    timed, untimed = (
        await make(anne, "live", starts_at=clock.now() + HOUR),
        await make(anne, "live"),
    )
    assert await refusal(anne, "POST", f"/tournaments/{untimed}/start") == (409, "wrong_status")
    clock.advance(seconds=3600)
    assert (await reaches(anne, timed, "cancelled"))["seed"] is None
    await anne.enter(untimed)
    clock.advance(seconds=LONGEST_MS / 1000)
    await reaches(anne, untimed, "cancelled")


async def test_a_disqualified_seat_leaves_the_field_and_its_companions_stay(arrive):
    anne, mary = people = [await arrive(name) for name in NAMES[:2]]
    id = await make(anne, "live")
    for person in people:
        await person.enter(id)
    await anne.ok("POST", f"/tournaments/{id}/start")
    await asyncio.gather(*(person.play_live(id, 1) for person in people))
    await reaches(anne, id, "ended")
    await counted(anne, id, 2)
    for _ in range(2):
        shown = await anne.ok("POST", f"/tournaments/{id}/disqualify", json={"player": mary.id})
        assert shown["entrants"] == 1
    assert [line["player"]["id"] for line in await check_standings(anne, id)] == [anne.id]
    result = (await results(anne, id, 1))[-1]
    assert result["disqualified"] == [result["players"].index(mary.id)]
    assert await refusal(mary, "PUT", f"/tournaments/{id}/entry") == (403, "disqualified")


@pytest.mark.parametrize("as_it_opens", [False, True])
async def test_the_disqualified_cannot_come_back_to_their_table(
    server, arrive, monkeypatch, as_it_opens
):
    anne, mary = people = [await arrive(name) for name in NAMES[:2]]
    id = await make(anne, "live", options={"rounds": 1, "turn_seconds": 3600, "bot_delay_ms": 0})
    for person in people:
        await person.enter(id)
    parts = server.parts
    add = parts.players.unended.add

    async def stalled(*given, **keywords):
        await parts.tournaments.desk._entries.disqualify(id, mary.id)
        await add(*given, **keywords)

    with monkeypatch.context() as patch:
        if as_it_opens:
            patch.setattr(parts.players.unended, "add", stalled)
        await anne.ok("POST", f"/tournaments/{id}/start")
        table = await anne.seated(id)
    if not as_it_opens:
        await anne.ok("POST", f"/tournaments/{id}/disqualify", json={"player": mary.id})
    for type, fields in ("join_table", {}), ("autopilot", {"on": False}):
        assert (await mary.wire.request(type, table=table, **fields))["reason"] == "disqualified"
    assert (await anne.play(table))["result"]["reason"] == "finished"


async def test_a_ban_hides_a_lines_name_from_the_public_and_leaves_its_result(arrive, operator):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    id = await make(anne)
    await mary.play_solo(id)
    [before] = await counted(anne, id, 1)
    await operator.ok("POST", f"/admin/players/{mary.id}/ban", json={})
    hidden = {"id": mary.id, "name": "Hidden player", "avatar": None}
    assert await standings(anne, id) == [before | {"player": hidden}]
    assert await standings(operator, id) == [before]
    await operator.ok("POST", f"/admin/players/{mary.id}/unban")
    assert await standings(anne, id) == [before]


async def test_the_banned_are_not_seated_and_blocks_are_honoured(arrive, operator):
    people = [await arrive(name) for name in NAMES[:5]]
    anne, mary, jack, grace, henry = people
    await anne.ok("PUT", f"/me/blocks/{mary.id}")
    await jack.ok("PUT", f"/me/blocks/{anne.id}")
    id = await make(operator, "live", seats=3)
    for person in people:
        await person.enter(id)
    await operator.ok("POST", f"/admin/players/{henry.id}/ban", json={})
    await operator.ok("POST", f"/tournaments/{id}/start")
    tables = [await person.seated(id) for person in people[:4]]
    assert tables[0] == tables[3] != tables[1] == tables[2]
    assert grace.wire.view(tables[3])["tournament"] == id
    assert (await operator.get(f"/admin/players/{henry.id}"))["tables"] == []
