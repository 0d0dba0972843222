import asyncio

from blackbeard_server.players.complaints import MOST_BLOCKS, Blocks
from blackbeard_server.players.tokens import new_guest
from blackbeard_server.store.reports.reports import MOST_BY_ONE, Report
from tests.lobbies.desk import SOLO


async def test_a_blocked_player_cannot_join_the_blockers_table_and_is_not_told_why(arrive, desk):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    table, marys = [await wire.ok("create_table", seats=4) for wire in (anne, mary)]
    for _ in range(2):
        await anne.app.ok("PUT", f"/me/blocks/{mary.id}")

    refusal = await mary.request("join_table", table=table)
    reserved = await mary.request("join_table", table=(await desk.open(SOLO))["table"])
    assert (refusal["code"], refusal["message"]) == ("forbidden", reserved["message"])
    assert anne.id not in str(await mary.app.get("/me/export"))
    assert await anne.app.get("/me/blocks") == {"players": [mary.welcome["player"]]}
    await anne.ok("join_table", table=marys)

    for _ in range(2):
        await anne.app.ok("DELETE", f"/me/blocks/{mary.id}")
    await mary.ok("join_table", table=table)


async def test_blocks_are_bounded_and_name_other_people(server, arrive):
    anne = await arrive("Anne")
    parts = server.parts
    player, blocks = (
        parts.players.tokens.read(anne.token),
        Blocks(parts.players.accounts, parts.players.profiles, server.clock),
    )
    others = [new_guest(None).id for _ in range(MOST_BLOCKS + 1)]
    await asyncio.gather(*(blocks.add(player, other) for other in others[1:]))

    assert await anne.app.refused("PUT", f"/me/blocks/{others[0]}") == (403, "forbidden")
    await anne.app.ok("PUT", f"/me/blocks/{others[1]}")
    for other in anne.id, "bot_1", "x" * 500:
        assert await anne.app.refused("PUT", f"/me/blocks/{other}") == (400, "invalid_request")


async def test_the_block_of_an_erased_player_gives_way_at_the_limit(server, arrive):
    anne, gone = await arrive("Anne"), await arrive("Gone")
    parts, kept = server.parts.players, [new_guest(None).id for _ in range(MOST_BLOCKS)]
    player = parts.tokens.read(anne.token)
    await asyncio.gather(*(parts.blocks.add(player, other) for other in [gone.id, *kept[1:]]))
    await gone.app.ok("DELETE", "/me")

    await anne.app.ok("PUT", f"/me/blocks/{kept[0]}")

    assert (await parts.profiles.read(anne.id)).blocks == set(kept)
    refusal = await anne.app.request("PUT", f"/me/blocks/{new_guest(None).id}")
    assert refusal.json()["reason"] == "too_many_blocks"


async def test_a_report_is_kept_once_for_30_days_and_is_about_someone_at_that_table(
    server, arrive, clock
):
    anne, mary, jack = [await arrive(name) for name in ("Anne", "Mary", "Jack")]
    await mary.ok("join_table", table=(table := await anne.ok("create_table", seats=4)))
    await anne.ok("remove_player", table=table, player=mary.id)
    report = {"player": mary.id, "table": table.lower(), "reason": "name"}

    for _ in range(2):
        await anne.app.ok("POST", "/me/reports", json=report)

    [kept] = await server.parts.players.report_store.newest(clock.now())
    assert kept[:4] == (anne.id, mary.id, table, "name")
    assert (await mary.app.get("/me/export"))["reports"] == []
    for wrong in {"player": jack.id}, {"player": anne.id}, {"reason": "rude"}, {"table": "NONE"}:
        refusal = await anne.app.refused("POST", "/me/reports", json=report | wrong)
        assert refusal == (400, "invalid_request")
    clock.advance(seconds=31 * 86_400)
    assert await server.parts.players.report_store.newest(clock.now()) == []


async def test_one_players_reports_are_bounded(server, arrive, clock):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    table = await mary.ok("create_table", seats=4)
    for number in range(MOST_BY_ONE):
        await server.parts.players.report_store.add(
            Report(anne.id, mary.id, f"T{number}", "name", clock.now())
        )

    report = {"player": mary.id, "table": table, "reason": "stalling"}
    assert await anne.app.refused("POST", "/me/reports", json=report) == (429, "rate_limited")
