"""Reports under floods, erasure and the operator's hand."""

import asyncio

import pytest

from blackbeard_server.players.complaints import REPORTS_AN_HOUR
from blackbeard_server.store.reports import reports
from blackbeard_server.store.reports.reports import Report
from tests.players.app import erasures_done, everything_in

ADMIN = "a-token-that-is-for-the-operator-alone"


@pytest.fixture
async def server(start_node):
    return await start_node(admin_token=ADMIN, trusted_proxies="127.0.0.1")


@pytest.fixture
def store(server):
    return server.parts.players.report_store


async def listed(server, **query):
    headers = {"Authorization": f"Bearer {ADMIN}"}
    return (await server.get("/v1/admin/reports", params=query, headers=headers)).json()


async def report(wire, other, table):
    await wire.app.ok("POST", "/me/reports", json=about(other, table))


def about(other, table):
    return {"player": other.id, "table": table, "reason": "name"}


async def test_a_report_keeps_the_name_as_it_was_and_marks_a_stranger(server, arrive, connect):
    anne, rogue, jack = [await arrive(name) for name in ("Anne", "Rogue", "Jack")]
    await rogue.ok("join_table", table=(table := await anne.ok("create_table", seats=4)))
    await report(anne, rogue, table)
    await connect(server, token=rogue.token, name="Angel")
    await report(jack, rogue, table)

    assert [
        (each["reporter"]["name"], each["player"]["name"], each["reported_name"], each["stranger"])
        for each in (await listed(server))["reports"]
    ] == [("Jack", "Angel", "Rogue", True), ("Anne", "Angel", "Rogue", False)]


async def test_a_report_outlasts_both_parties_without_their_names(server, arrive, redis, clock):
    anne, rogue = await arrive("Annabel"), await arrive("Rogue")
    await rogue.ok("join_table", table=(table := await anne.ok("create_table", seats=4)))
    await report(anne, rogue, table)

    for wire in rogue, anne:
        await wire.app.ok("DELETE", "/me")
    await erasures_done(redis, clock)

    [kept] = (await listed(server))["reports"]
    assert (kept["player"]["id"], kept["reported_name"]) == (rogue.id, None)
    assert kept["player"]["name"] == kept["reporter"]["name"] == "Deleted player"
    assert not any(name in everything_in(redis) for name in ("Rogue", "Annabel"))


async def test_a_name_goes_with_its_report_after_30_days(store, redis, clock):
    await store.add(Report("anne", "rogue", "T", "name", clock.now(), "Rogue"))
    clock.advance(seconds=30 * 86_400 + 1)

    await store.tidy(clock.now())

    assert redis.call("KEYS", "*report*") == ["blackbeard:{0}:reports:anne"]


async def test_one_address_may_report_only_so_often(server, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    body = about(mary, await mary.ok("create_table", seats=4))

    async def send(address):
        headers = {"Authorization": f"Bearer {anne.token}", "X-Forwarded-For": address}
        return await server.request("POST", "/v1/me/reports", json=body, headers=headers)

    for _ in range(REPORTS_AN_HOUR):
        assert (await send("203.0.113.1")).status_code == 204

    assert (await send("203.0.113.1")).json()["reason"] == "too_many_reports"
    assert (await send("203.0.113.2")).status_code == 204


@pytest.mark.parametrize("origin", ["one address", None])
async def test_a_flood_loses_its_own_reports_first(store, clock, monkeypatch, origin):
    monkeypatch.setattr(reports, "MOST", 50)
    now, origin = clock.now(), origin and "flood"
    await store.add(Report("anne", "rogue", "T", "cheating", now), "home")

    for n in range(200):
        await store.add(Report(f"guest{n % 10}", f"other{n}", "T", "name", now), origin)
    await store.add(Report("mary", "rogue", "T", "cheating", now), "away")

    assert len(await store.newest(now)) == 50
    assert [each.reporter for each in await store.about("rogue", now)] == ["mary", "anne"]


@pytest.mark.parametrize("origin", ["flood", None])
async def test_nobody_can_have_the_reports_about_them_pushed_out(store, clock, origin):
    now = clock.now()
    await store.add(Report("anne", "rogue", "T", "cheating", now), "home")

    flood = (Report(f"guest{n}", "rogue", "T", "name", now) for n in range(150))
    await asyncio.gather(*(store.add(each, origin) for each in flood))

    kept = await store.about("rogue", now)
    assert (len(kept), kept[-1].reporter) == (reports.MOST_ABOUT_ONE, "anne")


async def test_pages_skip_and_repeat_nothing_while_reports_come_and_close(server, store, clock):
    now = clock.now()
    for n in range(9):
        await store.add(Report("anne", f"p{n}", "T", "name", now))

    seen, page = [], {"next": ""}
    while page["next"] is not None:
        page = await listed(server, after=page["next"], limit=2)
        seen += [each["player"]["id"] for each in page["reports"]]
        await store.close(seen[-1], now)
        for reason in "name", "stalling":
            await store.add(Report("mary", f"new{len(seen)}", "T", reason, now))

    assert seen == [f"p{n}" for n in reversed(range(9))]


async def test_closed_reports_leave_the_groups_and_stay_with_their_player(store, redis, clock):
    now = clock.now()
    redis.call("ZADD", "blackbeard:{0}:reports", now - 1, "old rogue T name")  # As 1.1 stores it.
    for reporter, player, table in [("a", "rogue", "T"), ("a", "mary", "T"), ("a", "mary", "U")]:
        await store.add(Report(reporter, player, table, "name", now))

    async def groups():
        return [(g.player, len(g.reports), g.reporters) for g in await store.by_player(now)]

    assert await groups() == [("rogue", 2, 2), ("mary", 2, 1)]
    await store.close("rogue", now)
    await store.add(Report("a", "rogue", "T", "name", now))
    assert await groups() == [("mary", 2, 1)]
    await store.add(Report("b", "rogue", "T", "name", now))
    assert [each.closed for each in await store.about("rogue", now)] == [False, True, True]


async def test_notes_that_a_backup_missed_stop_neither_reports_nor_erasure(
    store, redis, clock, monkeypatch
):
    monkeypatch.setattr(reports, "MOST", 3)
    for table in "TUV":
        await store.add(Report("anne", "rogue", table, "name", clock.now(), "Rogue"))
    redis.call("DEL", "blackbeard:{0}:report_notes")

    await store.add(Report("mary", "rogue", "T", "name", clock.now(), "Rogue"))
    await store.erase("rogue")
    await store.tidy(clock.now())

    kept = await store.about("rogue", clock.now())
    assert (len(kept), kept[0].reporter, kept[0].name) == (3, "mary", None)
