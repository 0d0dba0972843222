"""Nobody is stranded on the way to a table, or from one."""

import asyncio
import re
import shlex
import sys
from pathlib import Path

from playwright.async_api import expect

from tests.clients.web.visitor import IN_A_BROWSER, Cable, unended_tables
from tests.harness.server import eventually
from tests.harness.wire import level, play_cards, seat_people, to_play

pytestmark = IN_A_BROWSER

PAGE = 50


async def test_what_failed_or_was_cancelled_is_never_done_later(site, people, visitor):
    (me,) = await people("Anne")
    anne = await visitor(site, player=me)
    cable = await Cable.plug_in(anne)
    await anne.open()
    await expect(anne.page.get_by_label("Your name")).to_have_attribute("placeholder", "Anne")

    await cable.pull()
    await anne.button("Play against bots").click(click_count=3)
    await anne.glimpses("The server is not answering")
    await anne.press("Quick match", "Find a game", "Close")
    await cable.mend()
    await anne.button("Play against bots").click(click_count=3)
    await expect(anne.hand).to_have_count(15)
    game = anne.table
    assert await unended_tables(me) == [game]

    await anne.press("Home", "Quick match", "Find a game")
    await anne.sees("Looking for players")
    await anne.page.go_back()

    async def only_the_game():
        return await unended_tables(me) == [game]

    await eventually(only_the_game)


async def test_home_says_whose_turn_it_is_as_soon_as_the_inbox_does(site, people, visitor):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0)
    first = to_play(wires, table)
    me = wires[(wires.index(first) + 1) % 3]
    await me.ok("unwatch", table=table)
    anne = await visitor(site, player=me)
    # With the page's timers stopped, only the inbox can tell it.
    await anne.page.clock.install(time=0)
    await anne.page.clock.pause_at(3600)
    await anne.open()
    games = anne.region("Your unfinished games")
    await expect(games).to_contain_text(f"{first.welcome['player']['name']} to play")

    await first.ok("play", **await first.my_turn(table))
    await expect(anne.region("Waiting for you")).to_contain_text("Your turn")
    await expect(anne.page).to_have_title(re.compile("Your turn"))

    await first.ok("create_table", seats=3, options={"public": True})
    await anne.page.clock.resume()
    await anne.sees("1 of 3 seated")


async def test_games_in_play_are_listed_newest_first_and_a_full_table_says_so(
    site, people, visitor
):
    hosts = await people("Mary", "Jack")
    tables = []
    for number in range(PAGE + 1):
        site.clock.advance(seconds=1)
        options = {"public": True, "turn_seconds": 0}
        host = hosts[number % 2]
        tables.append(await host.ok("create_table", seats=3, bots=["easy"] * 2, options=options))
    anne = await (await visitor(site)).open()
    await anne.press("Watch")
    links = anne.page.get_by_role("list", name="Games in play").get_by_role("link")
    await expect(links).to_have_count(PAGE)
    await anne.press("Show more")
    await expect(links).to_have_count(PAGE + 1)
    routes = await links.evaluate_all("links => links.map(link => link.hash)")
    assert routes == [f"#table={table}&watch" for table in reversed(tables)]
    await links.first.click()
    await expect(anne.page.get_by_text("You are watching", exact=True)).to_be_visible()

    await anne.press("Home")
    await anne.join_by(f"Join my game of Blackbeard: {site.http}/#table={tables[0]}. See you!")
    await anne.sees("The table is full. You are watching.")
    await anne.press("Find a game")
    await anne.sees("Play against bots")


async def test_friends_enter_quick_match_together(site, people, visitor):
    friend, stranger = await people("Mary", "Jack")
    anne = await (await visitor(site)).open()
    await anne.press("Quick match", "Invite friends first")
    await anne.press("Find more players")
    await anne.sees("Bots take the empty seats in")
    await friend.ok("watch", table=(given_up := anne.table))
    await anne.page.go_back()
    await friend.until(lambda: friend.view(given_up)["status"] == "ended")
    # She left, and was not merely dropped for being away.
    seats = [update["view"]["seats"][0] for update in friend.updates(given_up)]
    assert not any(seat["player"] and not seat["connected"] for seat in seats)

    await anne.press("Quick match", "Invite friends first")
    await anne.page.wait_for_url("**/#table=*")
    await friend.ok("join_table", table=anne.table)
    await anne.page.evaluate("shown = ''")
    await anne.press("Find more players")
    await anne.glimpses("Bots take the empty seats in")
    assert await stranger.ok("quick_match", seats=4) == anne.table
    site.clock.advance(seconds=15)
    await expect(anne.hand).to_have_count(15)
    await expect(anne.seat("Jack")).to_be_visible()


async def test_a_rematch_among_namesakes_and_the_proof_of_a_fair_deal(site, people, visitor):
    wires = mary, other, me = await people("Mary", "Mary", "Anne")
    table = await mary.ok("create_table", seats=3, options={"rounds": 1, "turn_seconds": 0})
    await other.ok("join_table", table=table)
    anne = await (await visitor(site, player=me)).open()
    await anne.go(f"table={table}")
    await anne.press("Take a seat")
    await expect(anne.seat("Mary (2)")).to_be_visible()
    await me.ok("watch", table=table)
    await anne.press("Home")
    await level(wires, table)
    await play_cards(wires, table, 60)
    await anne.page.go_back()
    await anne.sees("Rematch")

    offer = anne.page.locator(".offer")
    successor = await other.ok("rematch", table=table)
    offered = "Mary (2) offers a rematch. Waiting for Mary (1). Mary (2) can start with bots."
    await expect(offer).to_have_text(offered)
    await anne.press("Rematch")
    await expect(offer).to_contain_text("Joined: Anne.")
    await anne.press("Withdraw")
    await expect(offer).to_have_text(offered)
    await other.until(lambda: sum(bool(s["player"]) for s in other.view(successor)["seats"]) == 1)
    await other.ok("leave_table", table=successor)
    await expect(offer).to_have_text("The rematch is no longer on offer.")

    await anne.press("Replay", "Next trick", "Next card", "Share")
    moment = f"{site.http}/#replay={table}&at=4"
    await expect(anne.page.get_by_label("Replay link")).to_have_value(moment)
    await expect(anne.page).to_have_url(moment)
    await anne.page.reload()
    await expect(anne.page.get_by_role("slider")).to_have_value("4")
    await anne.press("Result")
    totals = anne.dialog.get_by_role("list", name="Final places").locator(".total")
    await expect(totals).to_have_text(list(map(str, sorted(mary.view(table)["totals"]))))

    await anne.press("Close", "Fair deal?")
    await expect(anne.dialog).to_contain_text("saw the seed’s fingerprint before the first deal")
    await expect(anne.dialog).to_contain_text("pip install")
    program, *arguments = shlex.split(await anne.dialog.locator("code").inner_text())
    record = (await site.get(f"/v1/tables/{table}/record")).json()
    assert arguments[2:] == ["--seed-hash", record["seed_hash"], "--entropy", record["entropy"][2]]
    verify = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name(program), *arguments
    )
    assert await verify.wait() == 0


async def test_an_abandoned_game_gives_its_cause_and_one_score(site, people, visitor):
    wires = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0)
    while not any(wires[0].view(table)["points"]):
        await play_cards(wires, table, 3)
    site.clock.advance(seconds=7 * 86_400)
    await wires[0].until(lambda: wires[0].view(table)["result"])

    anne = await (await visitor(site)).open(table)
    await anne.sees("Nothing happened here for too long.")
    await anne.sees("Round 1 was not finished, and does not count.")
    await anne.sees("Find a game")
    sheet = anne.page.get_by_role("group", name="Score sheet")
    in_the_result = await sheet.text_content()
    await anne.press("Replay", "Result")
    assert await sheet.text_content() == in_the_result


async def test_a_forfeit_comes_last_whatever_its_points(site, people, visitor):
    wires = me, mary, jack = await people("Anne", "Mary", "Jack")
    table = await seat_people(wires, turn_seconds=0, rounds=1, bot_delay_ms=0)
    await jack.ok("leave_table", table=table)
    await asyncio.gather(me.play_out(table), mary.play_out(table))
    anne = await (await visitor(site, player=me)).open(table)
    last = anne.page.get_by_role("list", name="Final places").get_by_role("listitem").last
    await expect(last).to_contain_text(re.compile("3rd.*JackForfeit"))

    # The cards fall as they may, so the case in which the forfeit took fewest is made up.
    result = {"reason": "finished", "places": [2, 3, 1], "winners": [2]}
    game = me.view(table) | {"result": result | {"forfeits": [2], "final_places": [1, 2, 3]}}
    judge = "game => import('./static/web/parts/standings.js').then(m => m.verdict(game, 2))"
    verdict = await anne.page.evaluate(judge, game)
    assert (verdict["title"], "comes last" in verdict["detail"]) == ("Anne wins", True)
