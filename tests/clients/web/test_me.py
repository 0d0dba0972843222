"""The browser remembers the player, and they own what is remembered."""

import asyncio
import json
from pathlib import Path

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER
from tests.harness.server import eventually
from tests.harness.wire import Wire, play_cards, seat_people
from tests.lobbies.desk import PAIR, Desk

pytestmark = IN_A_BROWSER


async def test_games_blocks_reports_the_export_and_the_way_to_another_device(site, people, visitor):
    wires = me, mary, _ = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0, rounds=1)
    await play_cards(wires, table, 60)
    view = me.view(table)
    anne = await (await visitor(site, player=me)).open(table)
    await anne.press("About Mary", "Block")
    await expect(anne.dialog).to_have_accessible_name("Block Mary?")
    await anne.press("Block")
    await anne.glimpses("Mary is blocked.")
    await anne.press("About Mary", "Report", "Stalling")
    await anne.glimpses("Reported.")

    await anne.press("Home", "Me")
    place = ["1st", "2nd", "3rd"][view["result"]["places"][0] - 1]
    games = anne.page.get_by_role("list", name="Recent games")
    await expect(games).to_contain_text(f"{place} of 3 · {view['totals'][0]} point")
    await expect(games.get_by_role("link")).to_have_attribute("href", f"#replay={table}")
    await expect(anne.page.locator(".figures")).to_contain_text("Rating–Games1Wins")
    await anne.page.get_by_label("Your name").fill("Anne Bonny")
    await anne.press("Rename")
    await anne.glimpses("Saved.")

    async with anne.page.expect_download() as download:
        await anne.press("Export my data")
    export = json.loads(Path(await (await download.value).path()).read_text())
    assert export["player"] == {"id": me.id, "name": "Anne Bonny", "avatar": None}
    assert [blocked["id"] for blocked in export["blocks"]] == [mary.id]
    assert [(r["player"]["id"], r["reason"]) for r in export["reports"]] == [(mary.id, "stalling")]
    await anne.press("Blocked players", "Unblock")
    await anne.sees("You have blocked nobody")

    await anne.press("Close", "Get a recovery code")
    code = await anne.dialog.locator(".recovery-code").inner_text()
    phone = await (await visitor(site)).open()
    await phone.press("Me", "Use a recovery code")
    await phone.dialog.get_by_label("Recovery code").fill(code[::-1])
    await phone.press("Recover")
    await phone.glimpses("That code is not right")
    await phone.dialog.get_by_label("Recovery code").fill(f" {code.lower()} ")
    await phone.press("Recover")
    await expect(phone.page.get_by_label("Your name")).to_have_value("Anne Bonny")
    await phone.sees(f"{place} of 3")

    await phone.press("Sign out other devices", "Sign out")
    await expect(phone.dialog.locator(".recovery-code")).to_be_visible()
    await phone.press("Close")
    await anne.glimpses("You were signed out")
    await anne.sees("Your finished games will be listed here")
    returning = await visitor(site, player=me)
    await returning.page.goto(f"{site.http}/#me")
    await returning.sees("Your finished games will be listed here")
    await phone.press("Delete my account", "Delete for good")
    await phone.sees("Play against bots")
    await phone.glimpses("Your account is deleted.")
    await expect(phone.page.get_by_label("Your name")).to_have_value("")

    async def erased():
        seats = (await site.get(f"/v1/tables/{table}")).json()["view"]["seats"]
        return seats[0]["player"]["name"] == "Deleted player"

    await eventually(erased)


async def test_a_rated_game_shows_in_the_result_and_the_leaderboard(site, visitor):
    desk = await Desk.add(site)
    tokens = [(await desk.token(name))["token"] for name in ("Anne", "Mary")]
    wires = me, _ = [await (await Wire.open(site.url)).hello(token=token) for token in tokens]
    for _ in range(10):
        table = (await desk.open(PAIR, rated=True))["table"]
        for wire in wires:
            await wire.ok("join_table", table=table)
        await asyncio.gather(*(wire.play_out(table) for wire in wires))

    async def ranked():
        players = (await desk.ok("GET", "/v1/leaderboard"))["players"]
        return len(players) == 2 and players

    standings = await eventually(ranked)
    anne = await (await visitor(site, player=me)).open(table)
    await anne.sees(f"Rating {me.view(table)['result']['rating_changes'][0]:+}")
    await anne.go("me")
    (mine,) = (line for line in standings if line["player"]["id"] == me.id)
    await expect(anne.page.locator(".figures")).to_contain_text(f"Rating{mine['rating']['value']}")
    await anne.press("Leaderboard")
    rows = anne.page.get_by_role("list", name="Leaderboard").get_by_role("listitem")
    await expect(rows.locator("strong")).to_have_text([s["player"]["name"] for s in standings])
    await expect(rows.filter(has_text="Anne")).to_contain_text("You · 10 games")
