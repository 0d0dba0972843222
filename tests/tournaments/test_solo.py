import asyncio
from hashlib import sha256

from blackbeard_server.live_tables import ids
from blackbeard_server.table.clock import DAY, HOUR
from blackbeard_server.tournaments.making import daily_id
from tests.harness.server import eventually
from tests.players.app import App
from tests.tournaments.club import (
    check_standings,
    counted,
    make,
    reaches,
    refusal,
    results,
    standings,
    users,
)


def digest(text):
    return sha256(text.encode()).hexdigest()


async def test_all_get_the_same_deals_and_the_same_cards_get_the_same_answers(arrive, monkeypatch):
    # On a rare deal all the tables of bots score alike.
    monkeypatch.setattr(ids, "new_seed", lambda: digest("Tuesday"))
    anne, mary, jack = [await arrive(name) for name in ("Anne", "Mary", "Jack")]
    id = await make(anne, rounds=2, name="Tuesday")
    shown = await mary.get(f"/tournaments/{id}")
    assert (shown["status"], shown["seed"], shown["you"]) == ("playing", None, None)
    assert shown["ends_at"] - shown["starts_at"] == DAY
    assert (shown["options"]["turn_seconds"], shown["options"]["next_leader"]) == (0, "rotate")
    assert not shown["directing"]

    tables = [
        await anne.play_solo(id),
        await mary.play_solo(id),
        await jack.play_solo(id, choose=-1),
    ]
    assert anne.wire.events(tables[0], "card_played") == mary.wire.events(tables[1], "card_played")
    view = anne.wire.view(tables[0])
    assert (view["tournament"], view["rated"]) == (id, False)
    assert [seat["bot"] for seat in view["seats"]] == [None] + ["normal"] * 5
    assert [table["tournament"] for table in await anne.tables()] == [id]
    running = await counted(anne, id, 6)

    ended = await anne.ok("POST", f"/tournaments/{id}/end")
    assert (ended["status"], ended["deals"], ended["directing"]) == ("ended", [1, 2], True)
    assert digest(ended["seed"]) == shown["seed_hash"]
    assert await check_standings(anne, id) == running
    ranks = {line["player"]["name"]: line["rank"] for line in running}
    assert ranks["Anne"] == ranks["Mary"]
    record = (await anne.node.get(f"/v1/tables/{tables[2]}/record")).json()
    assert (record["seed"], record["entropy"]) == (digest(f"{ended['seed']}:1"), [""] * 6)
    for number, played in enumerate(record["rounds"], 1):
        deal = await anne.get(f"/tournaments/{id}/deals/{number}")
        assert (deal["hands"], deal["leader"]) == (played["hands"], played["plays"][0]["seat"])
        assert [result["table"] for result in deal["results"]] == [None] * 8 + tables
        assert len({tuple(result["points"]) for result in deal["results"][:8]}) > 1
        assert await results(anne, id, number, limit=3) == deal["results"]


async def test_entering_twice_at_once_on_two_nodes_gives_one_table(arrive, start_node):
    anne, other = await arrive("Anne"), await start_node(drain_seconds=0.1)
    id = await make(anne)
    apps = [anne, App(other, anne.token)] * 3
    shown = await asyncio.gather(*(app.ok("PUT", f"/tournaments/{id}/entry") for app in apps))
    [table] = {each["you"]["table"] for each in shown}
    assert [(t["table"], t["tournament"]) for t in await anne.tables()] == [(table, id)]
    assert (await anne.get(f"/tournaments/{id}"))["entrants"] == 1


async def test_leaving_or_withdrawing_gives_no_second_try_and_takes_no_result_away(arrive, clock):
    anne = await arrive("Anne")
    id = await make(anne, rounds=2)
    table = await anne.play_solo(id, rounds=1)
    [running] = await counted(anne, id, 1)
    await anne.wire.ok("leave_table", table=table)
    assert await anne.enter(id) == table
    gone = await anne.ok("DELETE", f"/tournaments/{id}/entry")
    assert (gone["entry"], gone["you"], gone["entrants"]) == ("withdrawn", {"table": None}, 1)
    assert await anne.enter(id) == table

    clock.advance(seconds=DAY / 1000)
    assert (await reaches(anne, id, "ended"))["deals"] == [1, 2]
    [line] = await check_standings(anne, id)
    assert (line["percent"], line["deals"]) == (running["percent"] / 2, 1)
    assert [len(await results(anne, id, deal)) for deal in (1, 2)] == [9, 8]
    assert await anne.enter(id) is None
    [listed] = await eventually(lambda: anne.tables(status="ended"))
    assert (listed["tournament"], listed["result"]["cause"]) == (id, "tournament")


async def test_a_deal_left_to_the_autopilot_scores_nothing_and_stays_in_the_field(arrive):
    anne = await arrive("Anne")
    id = await make(anne)
    await anne.wire.ok("watch", table=(table := await anne.enter(id)))
    await anne.wire.ok("autopilot", table=table, on=True)
    await counted(anne, id, 1)
    await anne.ok("POST", f"/tournaments/{id}/end")
    field = await results(anne, id, 1)
    assert (field[-1]["table"], field[-1]["forfeits"]) == (table, [0])
    assert field[-1]["points"] == field[0]["points"], "the first table of bots is all `normal`"
    assert (await standings(anne, id))[0]["percent"] == 0


async def test_ending_early_keeps_just_the_deals_that_someone_finished(arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    id = await make(anne, rounds=3)
    await anne.play_solo(id, rounds=1)
    await mary.enter(id)
    for _ in range(2):
        assert (await anne.ok("POST", f"/tournaments/{id}/end"))["deals"] == [1]
    assert {line["deals"] for line in await check_standings(anne, id)} == {0, 1}
    assert await refusal(anne, "GET", f"/tournaments/{id}/deals/2") == (404, "not_found")
    assert (await anne.ok("DELETE", f"/tournaments/{id}"))["status"] == "ended"


async def test_it_takes_entries_only_in_its_window(arrive, clock):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    now = clock.now()
    id = await make(anne, starts_at=now + HOUR, ends_at=now + 2 * HOUR)
    entry = "PUT", f"/tournaments/{id}/entry"
    assert await refusal(anne, *entry) == (409, "wrong_status")
    clock.advance(seconds=3600)
    assert await anne.enter(id)
    clock.advance(seconds=3600)
    assert await refusal(mary, *entry) == (409, "wrong_status")
    assert await mary.get("/me/tournaments") == {"tournaments": [], "next": None}


async def test_a_lobbys_named_players_have_their_tables_at_once(arrive, desk, lobby):
    id = await make(lobby, players=users("Anne", "Mary"))
    anne, jack = await arrive("Anne", desk), await arrive("Jack", desk)
    shown = await anne.get(f"/tournaments/{id}")
    assert shown["entrants"] == 2
    assert shown["you"]["table"] == await anne.enter(id)
    assert await refusal(jack, "PUT", f"/tournaments/{id}/entry") == (403, "reserved")


async def test_the_daily_is_made_by_being_asked_for_and_only_todays(arrive, clock, operator):
    clock.advance(seconds=(DAY - clock.now() % DAY + HOUR) / 1000)
    anne, today = await arrive("Anne"), daily_id(clock.now())
    for other in clock.now() - DAY, clock.now() + DAY:
        assert await refusal(anne, "GET", f"/tournaments/{daily_id(other)}") == (404, "not_found")
    spellings = "daily", today, " Daily ", today.upper()
    first, *same = await asyncio.gather(*(anne.get(f"/tournaments/{id}") for id in spellings))
    assert same == [first] * 3
    assert (first["tournament"], first["public"], first["options"]["rounds"]) == (today, True, 3)
    assert (first["starts_at"] % DAY, first["ends_at"] - first["starts_at"]) == (0, DAY)
    assert (await anne.get("/tournaments"))["tournaments"] == [first]
    assert await anne.enter("daily") == await anne.enter(today)
    assert await refusal(anne, "POST", "/tournaments/daily/end") == (403, "not_director")

    clock.advance(seconds=DAY / 1000)
    assert (await reaches(anne, today, "ended"))["seed"]
    following = await operator.get("/tournaments/daily")
    assert (following["entrants"], following["directing"]) == (0, True)
    assert following["seed_hash"] != first["seed_hash"]
